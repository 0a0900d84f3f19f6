"""The loop that reads a line, acts on it and tells what followed."""

import sys
from contextlib import suppress
from pathlib import Path

from rich.markdown import Markdown

from bladework.cli.common import console, say, tell
from bladework.cli.maps import picture_of, show_map
from bladework.cli.terminal import commands, drawing
from bladework.engine import BadInput, listed
from bladework.engine.grid.drawing import Picture
from bladework.engine.log import Entry
from bladework.journal import actions
from bladework.journal.advising import live_advice
from bladework.journal.advising.prices import prices
from bladework.journal.errors import Stale
from bladework.journal.folding import folded
from bladework.journal.live import LiveFight
from bladework.journal.saves import export
from bladework.journal.views import GMView, RollView
from bladework.rulebook import markdown, rulebook_of, sections_on


class Session:
    def __init__(self, live: LiveFight) -> None:
        self.live = live
        self.view = live.view()
        self.modifiers: dict[str, int] = {}
        """For the waiting roll."""
        self._drawn: Picture | None = None
        self._advice: live_advice.LiveAdvice | None = None

    def run(self) -> None:
        say(f"{self.view.title} ({self.view.game})", "bold")
        say("Every answer is saved. Type `help` for commands, or `quit` to leave.", "dim")
        self._catch_up()
        with suppress(EOFError, KeyboardInterrupt):
            while (line := self._read()).lower() not in ("quit", "exit", "q"):
                self._obey(line)
        say()
        id = self.live.id if self.live.id.replace("-", "").isalnum() else f'"{self.live.id}"'
        if self.view.outcome:
            say(f"See what was skill and what was luck with: bladework review {id}")
        say(f"Saved. Resume it with: bladework play {id}")

    @staticmethod
    def _read() -> str:
        line = " ".join(input("> ").split())
        if not sys.stdin.isatty():
            say(line)
        return line

    def _obey(self, line: str) -> None:
        try:
            if commands.is_option(line, self.view) or not self._look(line):
                self._act(commands.action(line, self.view, self.modifiers))
        except Stale:
            say("The fight has moved on elsewhere, so that was not taken. This is where it stands.", "yellow")
            self.view, self.modifiers = self.live.view(), {}
            self._catch_up()
        except BadInput as error:
            stray = str(error).startswith("unknown") and " " in line
            say(f"Not taken: {error}{' Type `help` to see the commands.' if stray else ''}", "red")

    def _catch_up(self) -> None:
        tell(folded(self.view.log.entries, self.view.fighters))
        say()
        drawing.fighters(self.view)
        drawing.traits(self.view)
        self._draw_map()
        if self.view.notice:
            say(self.view.notice, "yellow")
        drawing.question(self.view)

    def _act(self, action: actions.Action) -> None:
        before = self.view
        self.view, self.modifiers = self.live.act(before.version, action, before.log.settled), {}
        if isinstance(action, actions.Undo):
            say(f"Undone: {before.undo}", "yellow")
        else:
            tell(folded(_news(before, self.view), self.view.fighters))
            drawing.notice(self.view)
        answered = isinstance(action, actions.Answer)
        if answered and self.view.log.settled == before.log.settled and self.view.question == before.question:
            say(self.view.undo or "", "dim")
        if not answered or self.view.round != before.round:
            say()
            drawing.fighters(self.view)
        # A walk in the middle of an attack can be shown once its dice are rolled.
        if not (answered and isinstance(self.view.question, RollView)):
            self._draw_map()
        drawing.question(self.view)

    def _draw_map(self) -> None:
        """If it has changed."""
        if not self.view.map:
            return
        drawn = picture_of(self.live.standing().runner.table)
        items = [f"{each.name} at {each.square}" for each in self.view.map.items]
        drawn.key.extend([f"On the ground: {listed(items)}."] if items else [])
        if drawn != self._drawn:
            say()
            show_map(drawn)
        self._drawn = drawn

    def _look(self, line: str) -> bool:
        """Obey the line if it is one of those that change nothing."""
        word, _, rest = line.partition(" ")
        view, live = self.view, self.live
        match word.lower():
            case "help" | "?":
                drawing.rows(("Type", "To"), commands.HELP.items())
            case "status":
                drawing.fighters(view)
                drawing.traits(view)
                drawing.question(view)
            case "map":
                if not view.map:
                    raise BadInput("this fight has no map.")
                self._drawn = None
                self._draw_map()
            case "log":
                tell(live.whole_log())
            case "rule" | "rules":
                fight = live.standing().fight
                sections = sections_on(fight.system, rest or "play", rulebook_of(fight))
                console.print(Markdown(markdown(fight.system, sections), hyperlinks=False))
            case "odds":
                drawing.odds(view, prices(live.standing(view.version), rest or None))
            case "advice" | "advise":
                self._advise()
            case "forecast":
                drawing.forecast(live_advice.forecast(live, view.version))
            case "mod":
                self._modify(rest)
            case "export":
                self._export(Path(rest))
            case _:
                return False
        return True

    def _advise(self) -> None:
        """Each time that it is asked for again, it is surer."""
        last, version = self._advice, self.view.version
        after = last.revision if last and last.version == version else 0
        self._advice = live_advice.advice(self.live.standing(version), after)
        drawing.advice(self.view, self._advice)

    def _modify(self, text: str) -> None:
        asked = self.view.question
        if not (isinstance(asked, RollView) and asked.adjusts):
            raise BadInput("no roll that takes a modifier is waiting.")
        name, value = commands.modifier(text)
        self.modifiers[name] = value
        say(f"{value:+} {name} goes to this roll's {asked.adjusts}.")

    def _export(self, path: Path) -> None:
        if path.suffix not in (".md", ".json"):
            raise BadInput("name a file that ends in .md or .json.")
        content = (
            export.as_json(self.live) if path.suffix == ".json" else export.as_markdown(self.live).encode()
        )
        try:
            with path.expanduser().open("xb") as file:
                file.write(content)
        except (OSError, ValueError, RuntimeError) as error:
            raise BadInput(f"cannot write {path}: {getattr(error, 'strerror', error)}.") from None
        say(f"Written to {path}.")


def _news(before: GMView, after: GMView) -> list[Entry]:
    """The entries not yet shown. Those of an unfinished step are written again each time that it runs."""
    shown = [entry.text for entry in before.log.entries[max(0, before.log.settled - before.log.start) :]]
    news = []
    for entry in after.log.entries:
        if entry.text in shown:
            shown.remove(entry.text)
        else:
            news.append(entry)
    return news
