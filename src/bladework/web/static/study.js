// The builder's dialog that starts a balance report.

import { nameAt } from "./names.js";
import { $, $$, json, on } from "./page.js";

const spoken = (key) => String(key).replace(/[-_]/g, " ");

/** Every number in the form, as `--vary` would name it, with its present figure. */
function figures(draft) {
  return $$("#form :not([hidden]) > [data-kind=number]").map((input) => {
    const [top, ...path] = JSON.parse(input.dataset.path);
    const owner = top === "rules" ? top : nameAt(draft, path.shift());
    const keys = path.map((key) => (typeof key === "number" ? key + 1 : key));
    const option = new Option(`${top === "rules" ? "Rules" : owner}: ${keys.map(spoken).join(" ")}`, [owner, ...keys].join("."));
    option.dataset.now = input.value || input.placeholder;
    return option;
  });
}

export function offerStudy(editor, isSound) {
  const form = $("#study-form");
  const asked = new Map();

  /** Shows the values that a row comes to, or what is wrong with it. Gives them for `--vary`, or else null. */
  async function range(row) {
    const [select, ...ends] = $$("select, input", row);
    const tell = (words, wrong = false) => {
      Object.assign($("output", row), { textContent: words, className: wrong ? "error" : "muted" });
      for (const end of ends) end.setAttribute("aria-invalid", wrong);
    };
    const turn = (asked.get(row) ?? 0) + 1;
    asked.set(row, turn);
    for (const end of ends) end.disabled = !select.value;
    tell("");
    if (!select.value) return [];
    // Health may be dice, which are no number.
    const now = Number(select.selectedOptions[0].dataset.now || NaN);
    // An empty box is NaN, which JSON sends as null. It takes the grey figure, here as in the builder.
    const [first, last] = ends.map((end) => end.valueAsNumber);
    try {
      const values = await json("/reports/range", { encounter: editor.draft, path: select.value, now, first, last });
      if (asked.get(row) === turn) {
        [ends[0].placeholder, ends[1].placeholder] = [values[0], values.at(-1)];
        tell(`Tries ${values.join(", ")}.`);
      }
      return [`${select.value}=${values}`];
    } catch (error) {
      if (asked.get(row) === turn) tell(error.message, true);
      return null;
    }
  }

  on("click", "#balance", async () => {
    if (!(await isSound())) return;
    const { sides, party, fighters } = await json("/api/encounters/check", editor.draft);
    form.elements.actor.replaceChildren(
      // The party goes unnamed, since a fighter may share its name.
      ...sides.map((side) => new Option(`All of ${side}`, side === party ? "" : side, false, side === party)),
      ...fighters.map((fighter) => new Option(fighter.name)),
    );
    for (const select of form.elements.vary) select.replaceChildren(new Option("Nothing", ""), ...figures(editor.draft));
    $$(".vary", form).forEach(startAfresh);
    $("#study").showModal();
  });

  function startAfresh(row) {
    for (const end of $$("input", row)) end.value = end.placeholder = "";
    range(row);
  }

  on("change", ".vary", (row, { target }) => (target.matches("select") ? startAfresh(row) : range(row)), form);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { actor, effort, difficulty } = form.elements;
    const ranges = await Promise.all($$(".vary", form).map(range));
    if (ranges.includes(null)) return;
    const wanted = { encounter: editor.draft, effort: Number(effort.value), vary: ranges.flat() };
    Object.assign(wanted, { actor: actor.value || null, difficulty: difficulty.value || null });
    location.assign(`/reports/${(await json("/reports", wanted)).id}`);
  });
}
