// The page of a kept evening.

import { keepFile, keeper } from "./drafts.js";
import { Editor } from "./editor.js";
import { startNext } from "./onward.js";
import { $, fillSlots, html, lazily, on } from "./page.js";
import { offerUndo, showUndo } from "./undoing.js";

const opening = JSON.parse($("#form").dataset.opening);

/** A fight is started from the file, so it waits until that has every change. */
let saved = Promise.resolve();
let caughtUp;

const save = keeper(opening, () => editor.draft, keepFile, () => (caughtUp = caughtUp?.()));

const forecast = lazily(300, async (outdated) => {
  let problem = "";
  const part = await html("/evening/forecast", editor.draft).catch((error) => void (problem = error.message));
  if (outdated()) return;
  if (part) fillSlots(part);
  $("#no-forecast").textContent = problem;
  Object.assign($("#forecast"), { hidden: !part, ariaBusy: false });
});

const editor = new Editor($("#form"), "/evening/form", opening.encounter, {
  changed() {
    if (!caughtUp) saved = new Promise((resolve) => (caughtUp = resolve));
    save();
    showUndo(editor);
  },
  drawn() {
    $("#forecast").ariaBusy = true;
    forecast();
  },
});

offerUndo(editor);

on("click", "[data-earlier]", ({ dataset }) =>
  editor.reshape(() => {
    const { fights } = editor.draft;
    fights.splice(dataset.earlier - 1, 0, ...fights.splice(dataset.earlier, 1));
  }),
);

on("click", "#start", async () => {
  await editor.settled();
  await saved;
  await startNext(`/api${location.pathname}/next`);
});

// Back may bring up this page as it was before a fight.
addEventListener("pageshow", (event) => event.persisted && location.reload());

editor.open();
