// The page of a kept party or monster.

import { checker } from "./checking.js";
import { keepFile, keeper } from "./drafts.js";
import { Editor } from "./editor.js";
import { nameAt, suggestFighters } from "./names.js";
import { $, fillSlots, html, on, request } from "./page.js";
import { offerUndo, showUndo } from "./undoing.js";

const opening = JSON.parse($("#form").dataset.opening);
const party = $("#form").dataset.what === "party";

const showStanding = async () => party && fillSlots(await html(`${location.pathname}/standing`));
const save = keeper(opening, () => editor.draft, keepFile, showStanding);

/** A new member has an id that no earlier one had. A monster keeps its name when it starts afresh. */
function completed(path, value) {
  if (path[0] !== "fighters" || path.length !== 2) return value;
  if (party) return { ...value, id: Math.random().toString(16).slice(2, 8).padEnd(6, "0") };
  return { ...value, name: editor.get(path)?.name ?? value.name };
}

const editor = new Editor($("#form"), `/sheets/form?party=${party}`, opening.encounter, {
  completed,
  changed() {
    save();
    showUndo(editor);
    checks.ask();
  },
  drawn: () => checks.ask(),
});
const checks = checker(editor, `/sheets/check?party=${party}`);

suggestFighters(editor, () => editor.draft.fighters.map(({ side }, at) => ({ name: nameAt(editor.draft, at), side })));
offerUndo(editor);

const tell = (address, body, method) => request(`/api${location.pathname}/${address}`, body, method).finally(showStanding);

on("click", "[data-resting]", ({ dataset }) => tell("rest", JSON.parse(dataset.resting)));
on("click", "[data-event]", ({ dataset }) => tell(`history/${dataset.event}`, { counts: JSON.parse(dataset.counts) }, "PATCH"));
on("change", "[data-member]", (input) => input.reportValidity() && tell("rest", { member: input.dataset.member, wounds: input.max - input.value }));
on("click", "[data-enlist]", async ({ dataset }) => {
  await tell("members", JSON.parse(dataset.enlist));
  location.reload();
});

// Back may bring up this page as it was before a fight or an edit.
addEventListener("pageshow", (event) => event.persisted && location.reload());

editor.open();
showStanding();
