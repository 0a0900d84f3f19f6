// The GM's hand: the "Edit" fold of a fighter's panel, and the panel that harms or heals several.

import { checker } from "./checking.js";
import { Editor } from "./editor.js";
import { stepThrough } from "./keys.js";
import { suggestFighters } from "./names.js";
import { $, $$, Refused, on } from "./page.js";

async function sheetForm(url, save) {
  const form = document.createElement("div");
  const editor = new Editor(form, url, {}, { changed: () => checks.ask(), drawn: () => checks.ask() });
  const checks = checker(editor, `${url}/check`);
  suggestFighters(editor, () => JSON.parse($(".sheet", form).dataset.everyone));
  await editor.open();
  const usedAtFirst = JSON.stringify(editor.draft.fighter.used);

  async function submit() {
    if (!(await checks.sound())) return;
    const { used, ...sheet } = editor.draft.fighter;
    // A player may spend a use while the form is open, so uses are sent only if they were changed here.
    await save(JSON.stringify(used) === usedAtFirst ? sheet : { ...sheet, used: used ?? {} });
  }

  on("click", "#save-sheet", submit, form);
  on("keydown", "input[data-path]", (_, event) => event.key === "Enter" && submit(), form);
  return form;
}

/** The fold's form outlives a redraw of its panel, so that setting a condition loses nothing that was typed. */
function offerSheet(here, perform) {
  let open = null;
  $("#panel").addEventListener("close", () => (open = null));

  async function fill(fold) {
    const fighter = Number(fold.dataset.fighter);
    if (open?.fighter !== fighter) {
      const save = (sheet) => perform({ type: "edit", fighter, sheet });
      open = { fighter, form: sheetForm(`${here}/fighters/${fighter}/sheet`, save) };
      open.form.catch(() => (open = null));
    }
    $("div", fold).replaceChildren(await open.form);
  }

  // The event does not bubble.
  document.addEventListener("toggle", ({ target }) => target.id === "edit" && target.open && fill(target), true);
}

function offerSeveral(perform) {
  on("change", "#several [type=checkbox]", (box) => {
    const side = box.closest("fieldset");
    if (!side) return;
    const [all, members] = [$("[data-side]", side), $$("[name=fighters]", side)];
    if (box === all) for (const each of members) each.checked = all.checked && "fighting" in each.dataset;
    else all.checked = false;
    all.indeterminate = !all.checked && members.some((each) => each.checked);
  });

  const column = "#several :is([name=amount], fieldset input)";
  on("keydown", column, (_, event) => {
    if (!/^Arrow(Up|Down)$/.test(event.key)) return;
    event.preventDefault();
    stepThrough(column, event.key);
  });

  on("submit", "#several", async (form, event) => {
    event.preventDefault();
    const { amount, total, harm_type: type, nonlethal } = form.elements;
    // Enter presses the first button, which is Harm.
    const sign = amount.value.trim().startsWith("+") && document.activeElement !== event.submitter ? "+" : event.submitter.value;
    const action = {
      type: "health",
      fighters: $$("[name=fighters]:checked", form).map((each) => Number(each.value)),
      change: sign + amount.value.trim().replace(/^[+-]/, ""),
      total: total.value ? total.valueAsNumber : undefined,
      ...(sign === "-" && { harm_type: type.value, nonlethal: nonlethal.checked }),
    };
    try {
      if (!action.fighters.length) throw new Refused("tick at least one fighter.");
      await perform(action);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      $("#several-refusal").textContent = error.message;
    }
  });
}

/** `here` is the fight's address, and `perform` sends an action. */
export function offerEditing(here, perform) {
  offerSheet(here, perform);
  offerSeveral(perform);
}
