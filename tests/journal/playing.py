"""A GM at a live fight, for tests."""

import msgspec

from bladework import encounter
from bladework.journal.actions import Action, Seating, gathered
from bladework.journal.library import Library
from bladework.journal.views import ChoiceView, RollView

GAMES = encounter.game_names()
MAPPED = [game for game in GAMES if encounter.game(game).map_rules]


def boxers(*fighters, **keys):
    """Fisticuffs between `name/side` pairs, each of whom lands a punch on 3 or less and has 8 health."""
    listed = [
        dict(zip(("name", "side"), each.split("/"), strict=True)) if isinstance(each, str) else each
        for each in fighters or ("Ash/red", "Birch/blue")
    ]
    return {"system": "fisticuffs", "title": "Bout", "fighters": listed, **keys}


def biggest_example(game):
    """The game's bundled encounter with the most fighters, up to a dozen, but for its adventure."""
    names = (name for name in encounter.examples(game) if name != f"{game}-adventure")
    sizes = {name: len(encounter.load(name).entrants) for name in names}
    return encounter.read(max((name for name in sizes if sizes[name] <= 12), key=sizes.get))


def adventure(game):
    """The game's bundled encounter with powers, if it has one."""
    name = f"{game}-adventure"
    return encounter.read(name) if name in encounter.examples(game) else biggest_example(game)


def map_example(game):
    return next(each for each in map(encounter.read, encounter.examples(game)) if "map" in each)


class GM:
    def __init__(self, written, library=None, *, everyone=False, **seating):
        """With `everyone`, people decide and roll for every fighter."""
        self.library = library or Library()
        self.live = self.library.start(written, Seating(**{"seed": 1, "paused": everyone, **seating}))
        self.view = self.live.view()
        if everyone:
            self.do(
                "control", fighters=list(range(len(self.view.fighters))), decides="person", rolls="person"
            )
            self.do("proceed")

    def do(self, kind, **fields):
        self.view = self.live.act(
            self.view.version, msgspec.convert(gathered({"type": kind, **fields}), Action)
        )
        return self

    def say(self, *answers):
        """Answer each question in turn: an option, or the faces as typed. Nothing comes of something else."""
        for answer in answers:
            if isinstance(self.view.question, RollView):
                self.do("roll", faces=str(answer))
            else:
                self.do("choose", option=answer)
            if self.view.deed:
                self.do("proceed")
        return self

    def carry_on(self, random=None):
        """Take the default and have the program roll; with a generator, choose and roll by that."""
        question = self.view.question
        if isinstance(question, ChoiceView):
            legal = [each.key for each in question.options if not each.reason]
            return self.do("choose", option=random.choice(legal) if random else question.default)
        if question is None:
            return self.do("proceed")
        return self.do("roll", faces=random and [random.randint(1, sides) for sides in question.sides])

    def until(self, reached):
        for _ in range(2000):
            if reached(self.view):
                return self
            self.carry_on()
        raise AssertionError("the fight never got there")

    def until_roll(self, label):
        return self.until(lambda view: getattr(view.question, "label", None) == label)

    def reopen(self):
        """As a new process would."""
        self.live = Library(self.library.folder).open(self.live.id)
        self.view = self.live.view()
        return self

    def card(self, name):
        return next(card for card in self.view.fighters if card.name == name)

    @property
    def asked(self):
        """Who is asked, and for what."""
        question = self.view.question
        what = question.label if isinstance(question, RollView) else question.topic
        return self.view.fighters[question.who].name, what

    @property
    def log(self):
        return [entry.text for entry in self.live.whole_log()]

    @property
    def players(self):
        return msgspec.json.encode(self.live.players_view()).decode()


def first_turn_of(name):
    """A bout in which people run everyone, and this boxer punches first."""
    bouts = (GM(boxers(), everyone=True, seed=seed) for seed in range(50))
    return next(gm for gm in bouts if gm.asked[0] == name)


def substance(view):
    """A view without what only tells how it was reached."""
    shown = msgspec.to_builtins(view)
    del shown["id"], shown["version"], shown["redo"], shown["log"]["undos"]
    return shown


def turn_of(name, *fighters, **keys):
    """A bout in which people run everyone, at this boxer's first choice. Those before it do nothing."""
    gm = GM(boxers(*fighters, **keys), everyone=True)
    while gm.asked[0] != name:
        gm.say("something-else")
    return gm
