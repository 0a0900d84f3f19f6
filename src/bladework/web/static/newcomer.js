// The form for a fighter who joins in mid-fight.

import { Editor } from "./editor.js";
import { suggestFighters } from "./names.js";
import { $, on } from "./page.js";
import { checker } from "./checking.js";
import { UNIT, isOn, squareAt, squareName, squareNamed } from "./squares.js";

/** Gives the form, drawn. `join` is given the action that adds its fighter. */
export async function newcomerForm(url, join) {
  const form = document.createElement("div");
  let hidden = false;
  const editor = new Editor(form, url, {}, {
    // An example is a sheet, and the side and the square are the GM's.
    completed: (path, value) => (path.length === 1 ? { ...value, side: editor.draft.fighter.side, at: editor.draft.fighter.at } : value),
    changed() {
      showSquare();
      checks.ask();
    },
    drawn() {
      $("#join-hidden", form).checked = hidden;
      showSquare();
      checks.ask();
    },
  });
  const checks = checker(editor, `${url}/check`);

  function showSquare() {
    const [map, square] = [$("#entry", form), squareNamed(editor.draft.fighter.at)];
    if (!map) return;
    map.style.setProperty("--columns", map.dataset.width);
    map.style.setProperty("--rows", map.dataset.height);
    $(".cursor", map).setAttribute("visibility", square && isOn(map, square) ? "visible" : "hidden");
    $(".cursor", map).setAttribute("transform", `translate(${(square ?? [0, 0]).map((each) => each * UNIT)})`);
  }

  const pick = (map, square) => isOn(map, square) && editor.set(["fighter", "at"], squareName(square));
  on("click", "#entry", (map, event) => pick(map, squareAt(map, event)), form);
  suggestFighters(editor, () => JSON.parse($(".sheet", form).dataset.everyone));
  on("change", "#join-hidden", (box) => (hidden = box.checked), form);
  on("click", "#join", async () => (await checks.sound()) && join({ type: "add", ...editor.draft, hidden }), form);
  await editor.open();
  return form;
}
