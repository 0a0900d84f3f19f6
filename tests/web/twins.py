"""Two tables that play the same fight in the open, each with secrets of its own."""

from random import Random

import msgspec

from bladework import encounter
from bladework.engine import IDLE, Asks
from bladework.journal.actions import Action, Seating
from bladework.journal.library import Library
from bladework.journal.views import RollView
from bladework.web.app_state import AppState

FAR_AWAY = 5_000
MAP = ["#" * 11 + "." * 9, *["#..o......#" + "." * 9, "#....,,.^.#" + "." * 9] * 3, "#" * 11 + "." * 9]
SQUARES = {"Hero": "E3", "Squire": "E5", "Mook": "H3", "Boss": "H6"}
BEYOND_THE_WALL = [f"{column}{row}" for column in "MNOPQRST" for row in range(1, 9)]
STRANGERS = ("Assassin", "Zealot", "Mook 9", "Mook 0", "Boss 2", "Hero 2")


def open_cast(game, random):
    """Two heroes against some mooks and a boss, with the sheets of the game's duel."""
    ours, theirs = (
        {key: value for key, value in each.items() if key not in ("tactics", "maneuvers")}
        for each in encounter.read(f"{game}-duel")["fighters"]
    )
    return [
        {**ours, "name": "Hero", "side": "heroes"},
        {**ours, "name": "Squire", "side": "heroes"},
        {**theirs, "name": "Mook", "side": "mob", "count": random.randint(1, 3)},
        {**theirs, "name": "Boss", "side": "mob"},
    ]


class Twin:
    """One of the tables. `cast` lists the fighters in sight, in the order that the players met them."""

    def __init__(self, home, game, fighters, title, random, mapped):
        self.mapped, self.lairs = (
            mapped,
            random.sample(BEYOND_THE_WALL, len(BEYOND_THE_WALL)) if mapped else [],
        )
        self.app_state, self.random, self.system = (
            AppState(Library(home / "fights")),
            random,
            encounter.game(game),
        )
        self.strangers = random.sample(STRANGERS, len(STRANGERS))
        self.powers = {}
        fighters = [self._with_secret_traits(self._with_secret_figures(each)) for each in fighters]
        self.monster = {key: value for key, value in fighters[-1].items() if key != "count"}
        mooks = fighters[2]
        lurking = random.randint(1, 2)
        mooks["count"] += lurking
        hidden = [f"Mook {number}" for number in random.sample(range(1, mooks["count"] + 1), lurking)]
        self.lurking_mooks = tuple(hidden)
        # Each twin has a hidden foe of everyone, since one who flees runs from those too.
        for side in [{"side": "assassins"}, {}][: random.randint(1, 2)]:
            fighters.insert(random.randint(0, len(fighters)), stranger := self._stranger() | side)
            hidden.append(stranger["name"])
        for _ in range(random.randint(1, 2) if self.system.powers else 0):
            late = {**self._stranger(), "arrives": random.randint(60, 90)}
            late |= {"at": random.choice(["G2", "I4", "B4"])} if mapped else {"position": FAR_AWAY}
            fighters.insert(random.randint(0, len(fighters)), late)
        written = {"system": game, "fighters": fighters, **({"title": title} if title else {})}
        written |= {"rules": {"powers": self.powers}} if self.powers else {}
        written |= {"map": {"rows": MAP}} if mapped else {}
        self.other = self.app_state.start({**written, "title": "Next week"}, Seating(seed=1))
        self.view = self.app_state.start(
            written,
            Seating(party="heroes", paused=True, seed=random.randrange(99), hidden=tuple(hidden) * mapped),
        )
        everyone = [card.id for card in self.view.fighters]
        self.do("control", fighters=everyone, decides="person", rolls="person")
        for name in hidden:
            self.do("hide", fighter=name)
            self._send_away(name)
        self.cast = [card.id for card in self.view.fighters if not (card.hidden or card.arrives)]
        self.do("proceed")

    def _with_secret_figures(self, fighter):
        """More health than any fight here takes away, where the game lets a sheet say so."""
        if "health" not in self.system.written_type.__struct_fields__:
            return dict(fighter)
        if fighter["side"] == "heroes":
            return {**fighter, "health": 40}
        return {**fighter, "health": f"{self.random.randint(1, 9)}d20+{self.random.randint(3_000, 9_000)}"}

    def _with_secret_traits(self, fighter):
        """The heroes have a potion. The monsters have all that does not show until it is used."""
        random = self.random
        if not self.system.powers:
            return fighter
        if fighter["side"] == "heroes":
            self.powers["tonic"] = {"heal": 1, "consumable": True}
            return fighter | {"powers": ["tonic"], "notes": f"Doomed {random.random()}"}
        breath, burst = (f"{name}-{random.randrange(10**6)}" for name in ("breath", "burst"))
        self.powers[breath] = {"target": "foe", "range": 500, "harm": "1d6", "uses": 3}
        self.powers[breath] |= {"recharge": 1} if fighter["name"] == "Boss" else {}
        self.powers[burst] = {"when": "falls", "target": "foes", "harm": random.randint(1, 9)}
        return fighter | {
            "powers": random.sample([breath, burst], 2),
            "used": {breath: random.randint(0, 2)},
            "resists": {random.choice(["holy", "sonic"]): random.choice(["half", "immune", "double"])},
            "morale": {"losses": 1, "nerve": random.randint(0, 99)},
            "notes": f"A traitor {random.random()}",
        }

    def _stranger(self):
        side = self.random.choice(["heroes", "mob", "assassins", "cult"])
        lair = {"at": self.lairs.pop()} if self.mapped else {}
        return {**self.monster, "name": self.strangers.pop(), "side": side, **lair}

    def _send_away(self, who):
        """Out of everyone's reach, so that the rules give those in sight the same options."""
        if self.mapped:
            taken = {each.square for each in self.view.map.tokens}
            self.lairs = [each for each in self.lairs if each not in taken]
            self.do("move", fighter=who, square=self.lairs.pop())
        elif self.system.uses_positions:
            self.do("move", fighter=who, position=FAR_AWAY)

    def do(self, kind, **fields):
        action = msgspec.convert({"type": kind, **fields}, Action)
        self.view = self.app_state.act(self.view.id, self.view.version, action)
        if self.view.deed:
            self.do("proceed")

    def add(self, hidden, **fields):
        self.do("add", hidden=hidden, **fields)
        newcomer = self.view.fighters[-1].id
        if hidden:
            self._send_away(newcomer)
        else:
            self.cast.append(newcomer)
        self.do("control", fighters=[newcomer], decides="person", rolls="person")

    def reveal_a_mook(self):
        """One who has lurked from the start: the twins' have different numbers and places in the roster."""
        lurking = [card.id for card in self.view.fighters if card.name in self.lurking_mooks]
        self.cast.append(self.random.choice(lurking))
        self.do("hide", fighter=self.cast[-1], hidden=False)

    def edit_in_secret(self):
        random, cards = self.random, self.view.fighters
        lurker = random.choice([card for card in cards if card.hidden])
        hurt = [card for card in cards if card.side != "heroes" and 1_000 < card.health < card.full_health]
        monster = random.choice([card for card in cards if card.side != "heroes" and card.id in self.cast])
        match random.randrange(10):
            case 0 | 1 if hurt:
                self.do("health", fighter=random.choice(hurt).id, change=-random.randint(1, 9))
            case 2 if self.strangers:
                self.add(True, fighter=self._stranger())
            case 3:
                self.add(True, copy=lurker.id)
            case 4:
                self.do("edit", fighter=monster.id, changes={"notes": f"A spy {random.random()}"})
            case 5 if monster.health > 1_000:
                full = monster.full_health + random.randint(1, 99)
                self.do("edit", fighter=monster.id, changes={"full_health": full})
            case 6 if lurker.name not in self.lurking_mooks:
                self.do("edit", fighter=lurker.id, changes={"name": f"Shade {random.randrange(10**6)}"})
            case 7:
                side = "mob" if lurker.side == "heroes" else "heroes"
                self.do("edit", fighter=lurker.id, changes={"side": side})
            case 8:
                self.do("condition", fighter=lurker.id, name=f"hex {random.randrange(10**6)}", new=True)
            case _:
                self.do("health", fighter=lurker.id, to=lurker.full_health - 1)

    def write_in_secret(self):
        note = {"type": "note", "text": f"A secret: {self.random.random()}"}
        if self.random.random() < 0.3:
            self.other = self.app_state.act(self.other.id, self.other.version, msgspec.convert(note, Action))
            return
        if self.random.random() < 0.3:
            lurker = self.random.choice([each for each in self.view.fighters if each.hidden])
            self.do("order", fighter=lurker.id, option=self.system.basic_attack, never=True)
        else:
            self.do("note", text=note["text"])
        if self.random.random() < 0.3:
            self.do("undo")

    def seen(self):
        return msgspec.to_builtins(self.app_state.players_view())

    def open_options(self):
        legal = [each for each in self.view.question.options if not each.reason]
        return {
            each.key if each.fighter is None else self.cast.index(each.fighter): each.key
            for each in legal
            if each.fighter in (None, *self.cast)
        }

    def asked(self):
        """The question as the players would describe it, or None if it is asked only for a secret's sake."""
        question = self.view.question
        if question.who not in self.cast or question.against not in (None, *self.cast):
            return None
        if isinstance(question, RollView):
            secret = "recharge" in question.label
            return None if secret else (self.cast.index(question.who), question.label, question.sides)
        if question.asks is not Asks.ACTION and len(self.open_options()) < 2:
            return None
        return self.cast.index(question.who), question.topic

    def set_an_ambush(self):
        """A hidden fighter beside the heroes, who attacks them whenever it can."""
        self.do(
            "add", hidden=True, fighter={**self.monster, "name": "Knife", "side": "mob", "tactics": "plain"}
        )
        self.do("control", fighters=["Knife"], decides="program", rolls="program")

    def play_the_secret_turns(self):
        """Hidden fighters bide their time. Gives what the players see meanwhile."""
        seen = []
        while self.view.question and not self.asked():
            seen.append(self.app_state.players_view())
            question = self.view.question
            if isinstance(question, RollView):
                self.do("roll")
            elif question.asks is Asks.ACTION:
                self.do("choose", option=IDLE, note="lurks")
            else:
                self.do("choose", option=next(iter(self.open_options().values()), None))
        return seen


def pair(folder, game, seed, mapped=False):
    random = Random(seed)
    fighters, title = open_cast(game, random), random.choice(["", "", "At the ford"])
    if mapped:
        fighters = [{key: each[key] for key in each if key != "position"} for each in fighters]
        fighters = [each | {"at": SQUARES[each["name"]]} for each in fighters]
    return [Twin(folder / name, game, fighters, title, Random(f"{seed}{name}"), mapped) for name in "ab"]
