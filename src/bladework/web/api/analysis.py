"""Odds, forecasts and advice. Each has a budget of work and a thread of its own, so answers never wait."""

from typing import Annotated, Any

from litestar import Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Meta, Struct

from bladework import encounter
from bladework.analysis import advice, forecast, improve, odds
from bladework.analysis.attempts import Setup
from bladework.analysis.plans import finding
from bladework.engine import Fight
from bladework.journal.actions import Name
from bladework.journal.advising import live_advice
from bladework.journal.advising.prices import Prices, prices
from bladework.journal.records import Chance
from bladework.web.api.encounters import chosen
from bladework.web.app_state import AppState, WithAppState

Version = Annotated[
    int | None, QueryParameter(description="Give 409, and do no work, if the fight has left this version")
]
After = Annotated[int, QueryParameter(ge=0, description="Give a surer answer than the one of this revision")]
Target = Annotated[int | None, QueryParameter(description="The id of the foe to price maneuvers against")]


class Opening(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Give either an `encounter`, in the shape of an encounter file, or the name of an `example`."""

    encounter: dict[str, Any] | None = None
    example: Name | None = None

    def written(self, app_state: AppState) -> dict[str, Any]:
        return app_state.campaign.standalone(chosen(self.encounter, self.example))

    def fight(self, app_state: AppState) -> Fight:
        return encounter.build(self.written(app_state))


class ForecastWanted(Opening, frozen=True):
    budget: Annotated[int, Meta(ge=1, le=forecast.BUDGET)] = advice.BUDGET


class AdviceWanted(Opening, frozen=True):
    actor: Name


class ImprovementsWanted(AdviceWanted, frozen=True):
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    budget: Annotated[int, Meta(ge=1, le=improve.BUDGET)] = improve.BUDGET // 2


class PlanWanted(Opening, frozen=True):
    side: Name | None = None
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    budget: Annotated[int, Meta(ge=1, le=finding.BUDGET)] = finding.BUDGET


class OddsWanted(AdviceWanted, frozen=True):
    target: Name
    maneuver: Name | None = None
    setup: Setup | None = None


@get("/fights/{id:str}/odds")
async def fight_odds(
    app_state: WithAppState, id: FromPath[str], version: Version = None, target: Target = None
) -> Prices:
    """The exact odds of each legal option of the waiting choice, or of each outcome of the waiting roll."""
    return await app_state.odds_lane.run(lambda: prices(app_state.library.open(id).standing(version), target))


@get("/fights/{id:str}/forecast")
async def fight_forecast(app_state: WithAppState, id: FromPath[str], version: Version = None) -> Chance:
    """Each side's chance of winning from here. It joins the view's `chances`."""
    return await app_state.live_lane.run(
        lambda: live_advice.forecast(app_state.library.open(id), version, app_state.analyse)
    )


@get("/fights/{id:str}/advice")
async def fight_advice(
    app_state: WithAppState, id: FromPath[str], version: Version = None, after: After = 0
) -> live_advice.LiveAdvice:
    """The options of the waiting choice, best first, each with its chance of winning."""
    return await app_state.live_lane.run(
        lambda: app_state.advice(app_state.library.open(id).standing(version), after)
    )


@post("/encounters/forecast", status_code=200)
async def opening_forecast(app_state: WithAppState, data: JSONBody[ForecastWanted]) -> forecast.Forecast:
    """Who wins an encounter, and what it costs."""
    return await app_state.forecast_lane.run(
        lambda: forecast.forecast(data.fight(app_state), jobs=1, budget=data.budget)
    )


@post("/encounters/advice", status_code=200)
async def opening_advice(app_state: WithAppState, data: JSONBody[AdviceWanted]) -> advice.Advice:
    """How often a fighter's side wins after each maneuver that it could open with."""

    def advised() -> advice.Advice:
        fight = data.fight(app_state)
        return advice.advise(fight, fight.index(data.actor))

    return await app_state.advice_lane.run(advised)


@post("/encounters/improve", status_code=200)
async def improvements(app_state: WithAppState, data: JSONBody[ImprovementsWanted]) -> improve.Improvements:
    """Ranks a fighter's next points, weapons, armor and shields against this opposition."""
    return await app_state.improve_lane.run(
        lambda: improve.improve(
            data.written(app_state), data.actor, seed=data.seed, jobs=1, budget=data.budget
        )
    )


@post("/encounters/plan", status_code=200)
async def best_plan(app_state: WithAppState, data: JSONBody[PlanWanted]) -> finding.Plan:
    """A side's best tactics as a few rules, and what they gain over the default tactics."""
    found: finding.Plan = await app_state.plan_lane.run(
        lambda: app_state.plan(
            finding.plan, data.fight(app_state), data.side, seed=data.seed, budget=data.budget, jobs=1
        )
    )
    return found


@post("/encounters/odds", status_code=200)
async def opening_odds(
    app_state: WithAppState, data: JSONBody[OddsWanted]
) -> dict[str, list[odds.Odds | odds.Refusal]]:
    """Prices the named maneuver, or all of them, as an encounter opens."""

    def priced() -> list[odds.Odds | odds.Refusal]:
        if data.maneuver:
            return [odds.odds(data.fight(app_state), data.actor, data.target, data.maneuver, data.setup)]
        return odds.all_odds(data.fight(app_state), data.actor, data.target, data.setup)

    return {"maneuvers": await app_state.odds_lane.run(priced)}


router = Router(
    "/",
    tags=["analysis"],
    route_handlers=[
        fight_odds,
        fight_forecast,
        fight_advice,
        opening_forecast,
        opening_advice,
        opening_odds,
        best_plan,
        improvements,
    ],
)
