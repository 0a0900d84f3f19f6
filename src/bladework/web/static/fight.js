// Turns the GM's clicks and forms into actions.

import { offerMap, withAim } from "./battle.js";
import { act, busy, focusAnswer, followOthers, here, offerAnswer, price, revealQuestion, settle } from "./board.js";
import { offerEditing } from "./editing.js";
import { typingAhead } from "./keys.js";
import { offerLine } from "./line.js";
import { newcomerForm } from "./newcomer.js";
import { $, $$, html, on, redraw, request, toast, valuesOf } from "./page.js";
import { isAnswer, isTravel } from "./questions.js";
import { offerRolls } from "./rolls.js";
import { showPhones } from "./seats.js";

const panel = $("#panel");
let panelPath;
/** Whether fighters have changed hands in the open panel, in a fight that had begun. */
let reseated = false;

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

on("click", "[data-panel]", (button) => typingAhead([], () => drawPanel(button.dataset.panel).then(() => true)));
on("mousedown", "#panel", (dialog, event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const outside = event.x < left || event.x > right || event.y < top || event.y > bottom;
  if (event.target === dialog && outside) dialog.close();
});
panel.addEventListener("close", () => {
  offerAnswer();
  resume();
});

/** Nothing is played behind a panel. Once it is closed, a fight with people in it goes on to their question. */
function resume() {
  if (panel.open || busy() || !reseated) return;
  reseated = false;
  $("#resume")?.click();
}

on("click", "[data-share]", async (button) => {
  await request(button.dataset.share, {});
  await drawPanel("share");
});

on("click", "#newcomer", async () => openPanel(await newcomerForm(`${here}/newcomer`, perform)));

// Actions

/** `form` is what the action was typed in. With `stay`, an open panel is not closed. */
async function perform(action, { form, stay = false } = {}) {
  if (action.type === "control" && panel.open && !$("#seating")) reseated = true;
  const inputs = form ? $$("input", form) : [];
  const taken = await typingAhead(stay ? [] : inputs, async () => {
    if (!(await act(action, inputs))) return false;
    if (stay) return true;
    panel.close();
    offerAnswer();
    if (isAnswer(action) || isTravel(action)) revealQuestion();
    return true;
  });
  resume();
  if (!(taken && stay && panel.open)) return;
  // The panel covers the notice.
  if ($(".stage > .notice")) toast($(".stage > .notice").textContent);
  const path = panelPath;
  const content = await html(`${here}/${path}`);
  if (path === panelPath) redraw($("#panel-body"), content);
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
  perform(withAim({ ...shared, ...actionOf(button) }), { form: button.form, stay: Boolean(button.closest("[data-stay]")) });
});

on("submit", "form[data-act]", (form, event) => {
  event.preventDefault();
  const values = form.id === "health" ? healthChange(valuesOf(form), event.submitter.value) : valuesOf(form);
  perform({ ...actionOf(form), ...values }, { form });
});

on("click", "#ordering", (button) => {
  const option = document.activeElement.closest(".option") ?? $(".option:has(.default)");
  const shown = $(".options").classList.toggle("ordering");
  button.ariaExpanded = shown;
  $(shown ? ".always" : ".pick", option ?? $(".options")).focus();
});

on("change", "#target", (select) => price(select.value));

offerRolls(perform);
offerLine(perform);
offerMap(perform);
offerEditing(here, perform);
settle();
focusAnswer();
followOthers(showPhones);
