"""Odds, advice and the chart, as parts that drop into the GM's screen when they are ready."""

from litestar import Router, get
from litestar.params import FromPath, FromQuery

from bladework.journal import live_advice, views
from bladework.journal.prices import prices
from bladework.web.api.analysis import Target, Version
from bladework.web.app_state import WithAppState
from bladework.web.pages import aiming
from bladework.web.pages.chart import chart
from bladework.web.pages.rendering import Html, page


@get("/odds")
async def odds(
    app_state: WithAppState, id: FromPath[str], version: Version = None, target: Target = None
) -> Html:
    def priced() -> Html:
        standing = app_state.library.open(id).standing(version)
        question, entrants = views.question(standing.runner), standing.fight.entrants
        cards = [views.card(standing.runner, each) for each in standing.runner.table.fighters]
        foes = [
            each for each in cards if question and each.fighting and each.side != entrants[question.who].side
        ]
        names = [each.name for each in cards]
        return page("fight/odds", prices=prices(standing, target), question=question, foes=foes, names=names)

    return await app_state.odds_lane.run(priced)


@get("/preview", sync_to_thread=True)
def preview(
    app_state: WithAppState,
    id: FromPath[str],
    version: Version = None,
    option: FromQuery[str | None] = None,
    fighter: FromQuery[int | None] = None,
    square: FromQuery[str | None] = None,
) -> Html:
    standing = app_state.library.open(id).standing(version)
    names = [each.name for each in standing.fight.entrants]
    return page("fight/preview", shown=aiming.preview(standing, option, fighter, square), names=names)


@get("/advice")
async def advice(app_state: WithAppState, id: FromPath[str], version: Version = None) -> Html:
    found = await app_state.advice_lane.run(
        lambda: live_advice.advice(app_state.library.open(id).standing(version))
    )
    return page("fight/advice", advice=found.advice)


@get("/forecast")
async def forecast(app_state: WithAppState, id: FromPath[str], version: Version = None) -> Html:
    def charted() -> Html:
        live = app_state.library.open(id)
        live_advice.forecast(live, version)
        view = live.view()
        return page("fight/chart", chart=chart(view.chances, view.party))

    return await app_state.forecast_lane.run(charted)


router = Router("/fights/{id:str}", route_handlers=[odds, preview, advice, forecast])
