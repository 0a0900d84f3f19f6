"""A draft that takes fighters from kept parties and monsters."""

from collections.abc import Iterator
from urllib.parse import quote

from msgspec import Struct, structs

from bladework.campaign.folder import Campaign
from bladework.campaign.keeping import own_party
from bladework.campaign.kept import reference, referred
from bladework.encounter import borrowing
from bladework.encounter.building import system_of
from bladework.encounter.house_rules import HouseRules
from bladework.encounter.written import Written, tidied
from bladework.engine import BadInput, slug
from bladework.engine.errors import Path
from bladework.engine.names import listed_briefly
from bladework.web.pages.builder import drafts
from bladework.web.pages.builder.controls import Offer
from bladework.web.pages.builder.draft_check import Checked, Remark, check_draft, in_form_words

_PLACE = ("at", "facing", "position")


class Loan(Struct, frozen=True):
    source: str
    what: str
    """`party`, `monster`, or nothing for any other file."""
    title: str
    address: str
    sheet: Written
    problem: str = ""


class Lent(Struct, frozen=True):
    draft: Written
    """With an entry for each fighter, spelled as the forms spell it."""
    whole: Written
    """The same fighters in the same places, with their sheets and rules copied in."""
    rules: HouseRules
    loans: dict[int, Loan]

    def placed_as(self, moved: Written) -> Written:
        """The draft with the map and the places of a changed `whole`."""
        fighters = [
            {key: value for key, value in entry.items() if key not in _PLACE}
            | {key: new[key] for key in _PLACE if key in new}
            if at in self.loans
            else new
            for at, (entry, new) in enumerate(zip(self.draft["fighters"], moved["fighters"], strict=True))
        ]
        others = {key: value for key, value in self.draft.items() if key != "map"}
        return others | {"fighters": fighters} | ({"map": moved["map"]} if "map" in moved else {})


def lent(campaign: Campaign, written: Written) -> Lent:
    """A file that cannot be used is marked at its fighters, and spoils nothing else."""
    draft = tidied(campaign.with_rosters_as_entries(written))
    if not (sources := borrowing.sources_of(draft)):
        draft, rules = drafts.tidy(draft)
        return Lent(draft, draft, rules, {})
    system, files, problems = system_of(draft), dict[str, Written](), dict[str, str]()
    entries = [tidied(each) if borrowing.source_of(each) else each for each in borrowing.sheets_in(draft)]
    for source in sources:
        try:
            borrowing.check_fighters(keys := campaign.opened(source), system)
            borrowing.copied_in({"system": system.name, "fighters": []}, files | {source: keys})
            entries, files[source] = borrowing.one_each(entries, source, keys, lambda _: None), keys
        except BadInput as error:
            problems[source] = str(error)
    loans = {
        at: _loan(campaign, source, each, files.get(source), problems.get(source, ""))
        for at, each in enumerate(entries)
        if (source := borrowing.source_of(each))
    }
    for at, loan in loans.items():
        # The page's lists of sides are made from the draft alone.
        entries[at] = entries[at] | {"side": entries[at].get("side", loan.sheet.get("side", "foes"))}
    whole = borrowing.unmarked(borrowing.copied_in(draft | {"fighters": entries}, files))
    for at in (at for at, loan in loans.items() if loan.problem):
        whole["fighters"][at] = {"name": loans[at].title} | borrowing.overrides_in(entries[at])
    whole, rules = drafts.tidy(whole)
    party = {"party": whole["party"]} if "party" in whole else {}
    return Lent(drafts.tidy(draft | party | {"fighters": entries}, rules)[0], whole, rules, loans)


def _loan(campaign: Campaign, source: str, entry: Written, keys: Written | None, problem: str) -> Loan:
    sheet = tidied(borrowing.bare(borrowing.sheet_for(entry, keys))) if keys else {}
    for kept in (campaign.parties, campaign.monsters):
        if (id := referred(kept, source)) and id in kept:
            address = f"/{kept.folder.name}/{quote(id, safe='')}"
            return Loan(source, kept.what, kept.line(id).title, address, sheet, problem)
    return Loan(source, "", source[:100], "", sheet, problem)


def checked(campaign: Campaign, written: Written) -> Checked:
    found = lent(campaign, written)
    own = check_draft(found.whole, campaign.library.images)
    broken = {at: loan for at, loan in found.loans.items() if loan.problem}
    return structs.replace(
        own,
        remarks=[
            *(
                Remark(("fighters", at), each.title, "", in_form_words(each.problem))
                for at, each in broken.items()
            ),
            *(each for each in own.remarks if not _is_of(each.path, broken)),
        ],
        # Those controls were made for the whole sheet, and the form's hold only what this encounter changes.
        live=[each for each in own.live if not _is_of(each.path, found.loans)],
    )


def _is_of(path: Path, places: dict[int, Loan]) -> bool:
    return bool(path[0] == "fighters" and path[1:] and path[1] in places)


def monsters_on_offer(campaign: Campaign, path: Path, game: str) -> list[Offer]:
    kept = campaign.monsters
    own = [each for each in kept.listed() if slug(each.system) == game]
    return [
        Offer(each.title, path, {"from": reference(kept, each.id)}, "Your monsters")
        for each in sorted(own, key=lambda each: slug(each.title))
    ]


def parties_on_offer(campaign: Campaign, found: Lent) -> Iterator[Offer]:
    used = borrowing.sources_of(found.draft)
    names = [
        drafts.name_of(found.whole["fighters"][at], found.rules) for at in own_party(campaign, found.draft)
    ]
    few = listed_briefly(names, 3)
    for each in campaign.parties.listed():
        if slug(each.system) == found.rules.system.name and reference(campaign.parties, each.id) not in used:
            replacing = {"party": each.id, "replacing": True}
            yield Offer(f"{each.title}, in place of {few}" if few else each.title, (), replacing)
            if few:
                yield Offer(f"{each.title}, beside {few}", (), replacing | {"replacing": False})
