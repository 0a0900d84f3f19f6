// Turns the GM's clicks and keys into actions.

import { act, focusAnswer, here, price, refresh, settle } from "./board.js";
import { newcomerForm } from "./newcomer.js";
import { $, $$, Refused, html, on, redraw, request, toast } from "./page.js";

const panel = $("#panel");
let panelPath;

// Panels

function openPanel(content) {
  $("#panel-body").replaceChildren(content);
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
}

async function drawPanel(path) {
  const content = document.createElement("div");
  content.innerHTML = await html(`${here}/${path}`);
  panelPath = path;
  openPanel(content);
}

on("click", "[data-panel]", (button) => drawPanel(button.dataset.panel));
on("mousedown", "#panel", (dialog, event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const outside = event.x < left || event.x > right || event.y < top || event.y > bottom;
  if (event.target === dialog && outside) dialog.close();
});
panel.addEventListener("close", focusAnswer);

on("click", "[data-share]", async (button) => {
  await request(button.dataset.share, {});
  await drawPanel("share");
});

on("click", "#newcomer", async () => openPanel(await newcomerForm(`${here}/newcomer`, perform)));

// Actions

async function perform(action, stay = false) {
  if (!(await act(action))) return;
  if (stay && panel.open) {
    // The panel covers the notice.
    if ($(".stage > .notice")) toast($(".stage > .notice").textContent);
    return redraw($("#panel-body"), await html(`${here}/${panelPath}`));
  }
  if (panel.open) panel.close();
  if (!stay) focusAnswer();
}

function valuesOf(form) {
  const given = $$("input", form).filter((input) => input.value.trim());
  const value = (input) => ({ checkbox: input.checked, number: input.valueAsNumber })[input.type] ?? input.value;
  return Object.fromEntries(given.map((input) => [input.name, value(input)]));
}

function healthChange({ amount, nonlethal }, how) {
  const points = Math.abs(amount);
  return { nonlethal, ...{ damage: { change: -points }, heal: { change: points }, set: { to: amount } }[how] };
}

const actionOf = (element) => JSON.parse(element?.dataset.act ?? "{}");

// The second click of a double click would land on the next question.
document.addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest("[data-answer]") && event.preventDefault(),
  { capture: true },
);

on("click", "button[data-act]", (button, event) => {
  if (event.defaultPrevented || button.form?.reportValidity() === false) return;
  const shared = button.form ? { ...actionOf(button.form), ...valuesOf(button.form) } : {};
  perform({ ...shared, ...actionOf(button) }, Boolean(button.closest("[data-stay]")));
});

on("submit", "form[data-act]", (form, event) => {
  event.preventDefault();
  const values = form.id === "health" ? healthChange(valuesOf(form), event.submitter.value) : valuesOf(form);
  perform({ ...actionOf(form), ...values });
});

on("submit", "#roll", async (form, event) => {
  event.preventDefault();
  const { faces, total, modifier, reason = "the GM's modifier" } = valuesOf(form);
  const dice = event.submitter.name === "program" ? {} : { faces, total };
  try {
    await perform({ type: "roll", ...dice, modifiers: modifier ? { [reason]: modifier } : {} });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    $("#refusal").textContent = error.message;
    $("#faces").select();
  }
});

on("change", "#target", (select) => price(select.value));

// Keys

function stepThroughOptions(by) {
  const options = $$("button.pick");
  options.at((options.indexOf(document.activeElement) + by) % options.length)?.focus();
}

function commandFor({ key, target }) {
  // Faces are digits, so the letters stay free for commands while the cursor waits there.
  const typing = target.matches("input, select") && !(target.id === "faces" && /^[a-z]$/i.test(key));
  const click = (selector) => $(selector) && (() => $(selector).click());
  if (key === "Escape") return focusAnswer;
  if (typing) return null;
  if (/^\d$/.test(key)) return click(`[data-key="${key}"]`) ?? $("#faces")?.focus();
  if (key === "Enter" && !target.matches("a, button, summary")) return click("button[data-first]") ?? focusAnswer;
  if (key.startsWith("Arrow") && target.matches(".pick")) return () => stepThroughOptions(/Up|Left/.test(key) ? -1 : 1);
  return { u: click("#undo"), r: click("#redo") }[key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  if (panel.open || $("#more").matches(":popover-open") || event.ctrlKey || event.metaKey || event.altKey) return;
  // A held Enter would otherwise answer question after question.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  if (!(event.repeat && /^\d$/.test(event.key))) command();
});

addEventListener("focus", refresh);
settle();
focusAnswer();
