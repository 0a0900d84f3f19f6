"""Odds, advice and the chart, as parts that drop into the GM's screen when they are ready."""

from litestar import Router, get, post
from litestar.params import FromPath, FromQuery

from bladework.engine.questions import ChoiceQuestion
from bladework.journal import views
from bladework.journal.advising import live_advice
from bladework.journal.advising.live_advice import Headline
from bladework.journal.advising.prices import prices
from bladework.journal.live import RECENT_CHANCES, LiveFight, Standing
from bladework.web.api.analysis import After, Target, Version
from bladework.web.app_state import WithAppState
from bladework.web.pages import aiming
from bladework.web.pages.chart import Chart, chart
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
async def advice(
    app_state: WithAppState, id: FromPath[str], version: Version = None, after: After = 0
) -> Html:
    def advised() -> Html:
        live = app_state.library.open(id)
        standing = live.standing(version)
        given = app_state.advice(standing, after)
        headline = live_advice.headline_of(standing, given, app_state.analyse)
        # Ever more seldom, since an answer would have to wait for the disk.
        if given.final or given.revision in (2, 4, 16, 64):
            live.record(standing, headline.chance)
        return page(
            "fight/advice",
            given=given,
            after=after,
            buttons=live_advice.by_answer(standing, given.advice),
            gap_of=live_advice.gap,
            chart=_chart(live, standing, headline),
        )

    return await app_state.live_lane.run(advised)


@get("/forecast")
async def forecast(app_state: WithAppState, id: FromPath[str], version: Version = None) -> Html:
    def charted() -> Html:
        live = app_state.library.open(id)
        standing = live.standing(version)
        headline = live_advice.headline(standing, app_state.analyse, app_state.practising)
        live.record(standing, headline.chance)
        return page("fight/chart", chart=_chart(live, standing, headline))

    return await app_state.live_lane.run(charted)


@post("/warm-up", status_code=204)
async def warm_up(app_state: WithAppState, id: FromPath[str]) -> None:
    await app_state.live_lane.run(lambda: app_state.warm_up(id))


def _chart(live: LiveFight, standing: Standing, headline: Headline) -> Chart | None:
    earlier = [each for each in live.chances(RECENT_CHANCES) if each.act < headline.chance.act]
    return chart([*earlier, headline.chance], standing.runner.party, _supposing(standing, headline))


def _supposing(standing: Standing, headline: Headline) -> str:
    question = standing.runner.question
    if standing.runner.state.result:
        return ""
    if headline.best_player:
        return f"with the best play by {headline.best_player}"
    if isinstance(question, ChoiceQuestion) and len(headline.usual) == 1:
        return f"after {question.label(headline.usual[0])}, if all use their tactics"
    return "if all use their tactics"


router = Router("/fights/{id:str}", route_handlers=[odds, preview, advice, forecast, warm_up])
