"""A live fight's views as text."""

from collections.abc import Iterable, Mapping, Sequence

from bladework.analysis.odds import Odds
from bladework.analysis.ranking import Ranked
from bladework.cli.common import console, grid, say
from bladework.engine import Asks, listed, spoken
from bladework.engine.figures import percent
from bladework.engine.names import printable
from bladework.journal.advising.live_advice import LiveAdvice, gap
from bladework.journal.advising.prices import Price, Prices
from bladework.journal.folding import kind_of, together
from bladework.journal.records import Chance
from bladework.journal.views import Card, ChoiceView, GMView, RollView
from bladework.report.estimate import Estimate


def rows(columns: tuple[str, ...], cells: Iterable[Iterable[str]], right: Iterable[str] = ()) -> None:
    table = grid(*columns, right=right)
    for row in cells:
        table.add_row(*map(printable, row))
    console.print(table)


def fighters(view: GMView) -> None:
    """Copies share a row for as long as nothing tells them apart."""
    tokens = view.map.tokens if view.map else ()
    places = {each.fighter: f"at {each.square} facing {each.facing}" for each in tokens}
    alike: dict[tuple[str, ...], list[str]] = {}
    for card in (each for each in view.fighters if not each.removed):
        cells = card.side, f"{card.health}/{card.full_health}", _state(card, places.get(card.id, ""))
        alike.setdefault((kind_of(card.name), *cells), []).append(card.name)
    rows(
        ("Fighter", "Side", "Health", "State"),
        ((together(names), *cells) for (_, *cells), names in alike.items()),
        right=("Health",),
    )
    if view.order:
        say(f"Next: {', '.join(view.fighters[index].name for index in view.order)}", "dim")


def traits(view: GMView) -> None:
    """What has no room in the table of fighters. Copies share a line."""
    lines: dict[str, list[str]] = {}
    for card in (each for each in view.fighters if not each.removed):
        routine = card.routine and f"Attacks with {listed(card.routine)}."
        if line := " ".join(filter(None, [routine or "", card.morale, card.notes])):
            lines.setdefault(line, []).append(card.name)
    for line, names in lines.items():
        say(f"{listed(names)}: {line}", "dim")


def _state(card: Card, place: str) -> str:
    parts = [
        card.wounds,
        *(spoken(each.name) + (f" ({each.detail})" if each.detail else "") for each in card.conditions),
        *map(spoken, card.circumstances),
        *card.holding,
        place if card.position is None else f"at {card.position} ft",
        *(f"{name} {value}" for name, value in card.figures),
        *(spoken(each.name) + (f" ({each.detail})" if each.detail else "") for each in card.powers),
        *(f"{spoken(type)}: {how}" for type, how in card.resists.items()),
        *(each.text for each in card.orders),
        f"has answered: {', '.join(card.answered)}" if card.answered else "",
        "hidden" if card.hidden else "",
        f"{card.players_name} to the players" if card.players_name else "",
    ]
    return ", ".join(filter(None, parts))


def notice(view: GMView) -> None:
    """Less what the log has just said."""
    text = view.notice
    for entry in view.log.entries:
        text = text.replace(entry.text, "") if entry.kind == "note" else text
    if text.strip():
        say(text.strip(), "yellow")


def question(view: GMView) -> None:
    say()
    if isinstance(view.question, ChoiceView):
        _choice(view, view.question)
    elif isinstance(view.question, RollView):
        _roll(view, view.question)
    elif view.deed:
        say(f"{view.fighters[view.deed.who].name} acts now: {view.deed.note or 'something else'}", "bold")
        say("Make any edits that come of it, then press Enter to play on.")
    elif view.paused:
        say("Paused. Press Enter to play on.", "bold")
    else:
        say("The fight is over. You can still undo, edit, export or quit.", "dim")


def _roll(view: GMView, asked: RollView) -> None:
    foe = "" if asked.against is None else f" Against {view.fighters[asked.against].name}."
    say(asked.prompt + foe, "bold")
    for line in filter(None, ("; ".join(map(str, asked.sums)), asked.needs)):
        say(f"  {line}")
    say("  Type the faces, or press Enter to have the program roll.", "dim")
    if asked.total_means and asked.sides[1:]:
        say(f"  Or type `total` and {asked.total_means}.", "dim")
    if asked.then:
        then = listed(f"{each.label}, {each.dice}{' or more' * each.or_more}" for each in asked.then)
        say(f"  Then {then}: you can type those faces on the same line.", "dim")
    if others := [each for each in view.questions[1:] if isinstance(each, RollView)]:
        rolls = (
            f"{view.fighters[each.who].name} {' and '.join([each.dice, *(roll.dice for roll in each.then)])}"
            for each in others
        )
        say(f"  Also open: {'; '.join(rolls)}. Type names and faces, with semicolons between.", "dim")


def _choice(view: GMView, asked: ChoiceView) -> None:
    say(asked.prompt, "bold")
    powers = view.powers_offered()
    if asked.power in powers:
        say(f"  {powers[asked.power].text}", "dim")
    numbers = {key: number for number, key in asked.numbered().items()}
    barred: dict[str, list[str]] = {}
    for option in asked.listed():
        if option.reason:
            barred.setdefault(option.reason, []).append(option.label)
        else:
            default = " (Enter)" if option.key == asked.default else ""
            power = None if asked.power else powers.get(option.key)
            left = f", {power.detail}" if power and power.detail else ""
            say(f"  {numbers[option.key]:>2}  {option.label}{left}{default}")
            if power:
                say(f"      {power.text}", "dim")
    for reason, labels in barred.items():
        say(f"   -  {', '.join(labels)}: {reason}", "dim")
    if view.map and view.map.reach and (squares := view.map.reach.squares):
        say(f"  Or type a square within {max(squares.values())} feet to move there.", "dim")


def _labels(view: GMView) -> Mapping[str, str]:
    options = view.question.options if isinstance(view.question, ChoiceView) else ()
    return {option.key: option.label for option in options}


def odds(view: GMView, prices: Prices) -> None:
    if prices.outcomes:
        rows(
            ("Outcome", "Chance"),
            ((each.words, percent(each.chance)) for each in prices.outcomes),
            ["Chance"],
        )
    elif prices.options:
        labels, names = _labels(view), [each.name for each in view.fighters]
        cells = (
            (labels[each.option], view.fighters[each.target].name, *_priced(each, names))
            for each in prices.options
        )
        rows(("Option", "On", "Hit", "Mean harm", "Effects", "Cost"), cells, right=("Hit", "Mean harm"))
        if isinstance(view.question, ChoiceView) and view.question.asks is Asks.DEFENSE:
            say("A defence is priced against the foe's basic attack.", "dim")
    else:
        say("There are no odds to give here.")


def _priced(price: Price, names: Sequence[str]) -> tuple[str, ...]:
    if (found := price.odds) is None:
        return "", "", price.reason, ""
    suffered = {} if price.actor == price.target else _spoken(found.cost.effects)
    said = [_chances(found, _spoken(found.effects)), *price.beyond_harm(names), found.margins()]
    effects = ", ".join(filter(None, said))
    return (
        found.chance(found.hit),
        found.mean(found.mean_harm),
        effects,
        _chances(found, {**found.cost.spends, **suffered}),
    )


def _spoken(effects: Mapping[str, float]) -> dict[str, float]:
    return {spoken(name): chance for name, chance in effects.items()}


def _chances(found: Odds, named: Mapping[str, float]) -> str:
    return ", ".join(name if each == 1 else f"{name} {found.chance(each)}" for name, each in named.items())


def advice(view: GMView, live_advice: LiveAdvice) -> None:
    labels, advised = _labels(view), live_advice.advice
    costed = any(each.health_lost is not None for each in advised.options)

    def cells(option: Ranked) -> list[str]:
        names = [option.words(labels.get(option.maneuver, option.maneuver))]
        names += [labels[key] for key in option.same_as if key in labels]
        behind = gap(advised, option)
        return [
            listed(names, "or"),
            "untried" if option.fights == 0 else str(advised.shown(option)),
            f"{behind.points()} {behind.plus_minus()}".strip() if behind else "",
            *(["" if option.health_lost is None else f"{option.health_lost:.1f}"] if costed else []),
        ]

    columns = [
        "Option",
        f"Chance of winning ({advised.method})",
        "Behind",
        *(["Health lost"] if costed else []),
    ]
    rows(tuple(columns), map(cells, advised.options), columns[1:])
    say(advised.why)
    say(advised.basis, "dim")
    if advised.method == "sampled" and not live_advice.final:
        say("Type `advice` again for surer figures.", "dim")


def forecast(chance: Chance) -> None:
    wins = (f"{side} {Estimate(each, chance.margin, chance.method)}" for side, each in chance.wins.items())
    say(f"Chance of winning{', sampled' if chance.method == 'sampled' else ''}: {', '.join(wins)}.")
