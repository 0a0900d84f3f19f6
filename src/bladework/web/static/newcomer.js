// The form for a fighter who joins in mid-fight.

import { Editor } from "./editor.js";
import { suggestFighters } from "./names.js";
import { $, on } from "./page.js";
import { reviewer } from "./review.js";

/** Gives the form, drawn. `join` is given the action that adds its fighter. */
export async function newcomerForm(url, join) {
  const form = document.createElement("div");
  let hidden = false;
  const editor = new Editor(form, url, {}, {
    // An example is a sheet, and the side is the GM's.
    completed: (path, value) => (path.length === 1 ? { ...value, side: editor.draft.fighter.side } : value),
    changed: () => review.ask(),
    drawn() {
      $("#join-hidden", form).checked = hidden;
      review.ask();
    },
  });
  const review = reviewer(editor, `${url}/review`);
  suggestFighters(editor, () => JSON.parse($(".sheet", form).dataset.everyone));
  on("change", "#join-hidden", (box) => (hidden = box.checked), form);
  on("click", "#join", async () => (await review.sound()) && join({ type: "add", fighter: editor.draft.fighter, hidden }), form);
  await editor.draw();
  return form;
}
