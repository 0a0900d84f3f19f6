// Turns the dice that the GM has typed into actions: for one roll, or for all that are open together.

import { $, $$, Refused, on, valuesOf } from "./page.js";

/** `holder` is the form of one roll, or one fighter's row. */
function rollIn(holder) {
  const { faces, total, modifier } = valuesOf(holder);
  const { reason = "the GM's modifier" } = valuesOf(holder.closest("form"));
  return { type: "roll", fighter: Number(holder.dataset.who), faces, total, modifiers: modifier ? { [reason]: modifier } : {} };
}

function one(form, byProgram) {
  return { ...rollIn(form), ...(byProgram && { faces: undefined, total: undefined }) };
}

function several(form, forPhonesToo) {
  const answers = $$(".roller", form).flatMap((row) => {
    const roll = rollIn(row);
    if (roll.faces !== undefined || roll.total !== undefined) return [roll];
    if ("seated" in row.dataset && !forPhonesToo) return [];
    return Array(Number(row.dataset.rolls)).fill(roll);
  });
  if (!answers.length) throw new Refused("these are all on the players' phones. Wait, type their dice, or roll for them.");
  return { type: "answers", answers };
}

/** A refusal of several rolls names the fighter whose dice are at fault. */
function boxAtFault(message) {
  const named = $$(".roller b").filter((name) => message.includes(name.textContent));
  const [longest] = named.sort((one, other) => other.textContent.length - one.textContent.length);
  return longest?.closest("label").control ?? $("[data-first]");
}

export function offerRolls(perform) {
  on("submit", "#roll, #rolls", async (form, event) => {
    event.preventDefault();
    try {
      await perform((form.id === "roll" ? one : several)(form, event.submitter.name === "program"), { form });
    } catch (error) {
      if (!(error instanceof Refused && $("#refusal"))) throw error;
      $("#refusal").textContent = error.message;
      boxAtFault(error.message).select();
    }
  });

  on("click", "#then", () => {
    const box = $("#faces");
    if (/\d\s*$/.test(box.value)) box.value = `${box.value.trim()} / `;
    box.focus();
  });
}
