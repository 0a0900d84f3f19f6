// The builder's sides: which is the party, and which one new fighters join. Both follow the draft as it is typed.

import { slug } from "./editor.js";
import { $, $$ } from "./page.js";

const same = (one, other) => slug(one) === slug(other);
const has = (sides, side) => sides.some((each) => same(each, side));

export function sidesOf({ fighters }) {
  const sides = fighters.map((fighter) => fighter.side).filter((side) => typeof side === "string" && side.trim());
  return sides.filter((side, at) => sides.findIndex((each) => same(each, side)) === at);
}

export const partyOf = (draft) => draft.party ?? sidesOf(draft)[0];

/**
 * An edit never hands the party to another side. It follows a side that is renamed, and is written down as soon as
 * it is no longer the first side. A file of fighters may name it.
 * `path` is that of the field that was typed in, if one was.
 */
export function keepParty(before, draft, path = []) {
  const party = partyOf(before);
  if (party === undefined || path[0] === "party" || (!path.length && draft.party !== before.party)) return;
  const [old, sides] = [sidesOf(before), sidesOf(draft)];
  const typed = path.at(-1) === "side" && draft.fighters[path[1]].side;
  const wasParty = typed && same(before.fighters[path[1]].side ?? party, party);
  draft.party = wasParty && !has(sides, party) && !has(old, typed) ? typed : party;
  if (before.party === undefined && same(draft.party, sides[0])) delete draft.party;
}

function usualToJoin(draft) {
  const [sides, party] = [sidesOf(draft), partyOf(draft) ?? "party"];
  if (!has(sides, party)) return party;
  return sides.findLast((side) => !same(side, party)) ?? (same(party, "foes") ? "others" : "foes");
}

let wanted = "";

export const joining = (draft) => wanted.trim() || usualToJoin(draft);

document.addEventListener("input", ({ target }) => target.id === "joining" && (wanted = target.value));

export function showSides(draft) {
  const [sides, party] = [sidesOf(draft), partyOf(draft)];
  const offered = party === undefined || has(sides, party) ? sides : [party, ...sides];
  const options = () => offered.map((side) => new Option(side, side, false, same(side, party)));
  // A list that is rebuilt while it is open would close.
  if (document.activeElement.list !== $("#sides")) $("#sides").replaceChildren(...options());
  $("#party").replaceChildren(...options());
  $("#joining").placeholder = usualToJoin(draft);
  $("#joining").value = wanted;
  $$("#form .sheet").forEach((card, at) => card.classList.toggle("party", same(draft.fighters[at]?.side, party)));
}
