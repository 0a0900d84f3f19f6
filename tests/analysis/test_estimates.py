"""How an estimate reads, in the terminal, on the page and in the report."""

import pytest

from bladework.analysis.sampling.margins import wilson
from bladework.report.estimate import Estimate, how_solved


@pytest.mark.parametrize(
    ("estimate", "whole", "brief"),
    [
        (Estimate(0.4914, 0, "exact"), "49.1% (exact)", "49.1%"),
        (Estimate(1, 0, "exact"), "100% (exact)", "100%"),
        (Estimate(0.25, 0.0012, "exact"), "25.0% (partly solved ±0.2)", "25.0%"),
        (Estimate(0.25, 0.0004, "exact"), "25.0% (exact)", "25.0%"),
        (Estimate(0.254, 0.0131, "sampled"), "25.4% (±1.4)", "≈25%"),
        (Estimate(0.254, 0.14, "sampled"), "25% (±14.0)", "≈25%"),
        (Estimate(0.0002, 0.0003, "sampled"), "<0.1% (±0.1)", "<1%"),
        (Estimate(1, 0.00004, "sampled"), ">99.9% (±0.1)", ">99%"),
    ],
)
def test_an_estimate_says_how_far_to_trust_it(estimate, whole, brief):
    assert (str(estimate), estimate.brief()) == (whole, brief)


def test_what_a_sample_never_saw_is_only_less_likely_than_its_margin():
    # Wilson's interval for 0 of 13 reaches to 22.8%.
    never, always = (Estimate(wins / 13, wilson(wins, 13), "sampled", 13) for wins in (0, 13))
    assert (never.percent(), always.brief()) == ("<23%", ">77%")


def test_a_margin_is_never_rounded_down():
    margins = [Estimate(0.5, margin, "sampled").plus_minus(0) for margin in (0.031, 0.03, 0.0042, 0)]
    assert margins == ["±4", "±3", "±0.5", "±0.1"]


@pytest.mark.parametrize(
    ("chances", "shown"),
    [
        ([(1, 0.03), (0.998, 0.05), (0.98, 0.01), (0.6, 0.05)], [">97.0%", ">94.8%", "98.0%", "60.0%"]),
        ([(0.019, 0.06), (0, 0.06)], ["<7.9%", "<6.0%"]),
        ([(0.998, 0.05), (0.99, 0.05)], ["99.8%", "99.0%"]),
    ],
)
def test_a_figure_does_not_seem_to_beat_a_bound_beside_it(chances, shown):
    column = [Estimate(*each, "sampled") for each in chances]
    assert [each.beside(column).percent() for each in column] == shown


def test_figures_are_exact_only_if_the_solver_left_out_too_little_to_show_in_any():
    assert how_solved([0, 0.0004]) == how_solved([]) == "Exact"
    assert how_solved([0, 0.0461]) == "Partly solved, to within 4.7 points"
