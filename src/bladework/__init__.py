"""A combat engine for tabletop role-playing games. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bladework.analysis.advice import advise as advise
    from bladework.analysis.attempts import Setup as Setup
    from bladework.analysis.balance import balance as balance
    from bladework.analysis.evening import forecast_evening as forecast_evening
    from bladework.analysis.forecast import forecast as forecast
    from bladework.analysis.improve import improve as improve
    from bladework.analysis.odds import all_odds as all_odds
    from bladework.analysis.odds import odds as odds
    from bladework.analysis.plans.finding import plan as plan
    from bladework.analysis.play import play as play
    from bladework.analysis.resolve import resolve as resolve
    from bladework.campaign.reading import load as load
    from bladework.campaign.reading import read as read
    from bladework.encounter import build as build
    from bladework.engine.errors import BadInput as BadInput
    from bladework.engine.errors import Illegal as Illegal
    from bladework.engine.errors import TooMuchWork as TooMuchWork

# Each name is imported when first used, so that a game or a quick command does not load them all.
_HOMES = {
    "advise": "analysis.advice",
    "all_odds": "analysis.odds",
    "balance": "analysis.balance",
    "forecast": "analysis.forecast",
    "forecast_evening": "analysis.evening",
    "improve": "analysis.improve",
    "odds": "analysis.odds",
    "plan": "analysis.plans.finding",
    "play": "analysis.play",
    "resolve": "analysis.resolve",
    "Setup": "analysis.attempts",
    "build": "encounter",
    **dict.fromkeys(["load", "read"], "campaign.reading"),
    **dict.fromkeys(["BadInput", "Illegal", "TooMuchWork"], "engine.errors"),
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bladework' has no attribute {name!r}")
    return getattr(import_module(f"bladework.{_HOMES[name]}"), name)
