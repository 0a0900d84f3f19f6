// A seat's questions. One is shown at a time, and stays as it is under the thumb for as long as it is open.

import { drawKeypad, press, typedRoll } from "./keypad.js";
import { $, $$, Refused, json, on, toast } from "./page.js";
import { aimed } from "./phone_map.js";

/** Milliseconds in which a new question takes no tap, since that was meant for what was there before. */
const SETTLING = 450;
/** And after which the page stops waiting for an answer's push, and asks again. */
const PATIENCE = 2000;

/** Each question as the server drew it. */
const drawings = new WeakMap();
const answered = new WeakSet();
let api, catchUp;

const current = () => $(".question");

function settle(question) {
  question.ariaBusy = true;
  setTimeout(() => (question.ariaBusy = false), SETTLING);
}

/** A choice gets a new ticket when a fighter comes into sight, and a note being written for it is still wanted. */
function isStillAsked(old, fresh) {
  const writing = old.dataset.mode === "else" && !answered.has(old);
  return fresh.dataset.ticket === old.dataset.ticket || (writing && $("h2", old).textContent === $("h2", fresh).textContent);
}

function carryOver(old, fresh) {
  for (const input of $$("input", old)) $(`input[name="${input.name}"]`, fresh)?.replaceWith(input);
  if (["else", "total"].includes(old.dataset.mode)) fresh.dataset.mode = old.dataset.mode;
}

export function showSeat(markup) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: markup });
  const [old, all] = [current(), $$(".question", content)];
  const fresh = all.find((each) => each.dataset.ticket === old?.dataset.ticket) ?? all[0];
  const stays = fresh && drawings.get(old) === fresh.outerHTML;
  const focused = document.activeElement;
  for (const each of [...$("#seat").children]) if (!(stays && each === old)) each.remove();
  $("#seat").prepend(...$$(".banner", content));
  if (focused.id && !focused.isConnected) document.getElementById(focused.id)?.focus();
  if (!fresh || stays) return;
  drawings.set(fresh, fresh.outerHTML);
  if (old && isStillAsked(old, fresh)) carryOver(old, fresh);
  $("#seat").append(fresh);
  settle(fresh);
  if (fresh.contains(focused)) focused.focus();
  else if (old?.contains(focused)) Object.assign($("h2", fresh), { tabIndex: -1 }).focus({ preventScroll: true });
  if (fresh.matches(".roll")) drawKeypad(fresh);
  if ("priced" in fresh.dataset) price(fresh).catch(() => {});
}

async function price(question) {
  const ask = (what) => json(`${api}/${what}?ticket=${question.dataset.ticket}`);
  const fill = (option, slot, text) => {
    const button = $$("[data-option]", question).find((each) => each.dataset.option === option);
    if (button) $(slot, button).textContent = text;
  };
  const { options, needs } = await ask("odds");
  if (question.matches(".roll")) return void (needs && ($("[data-needs]", question).textContent = needs[0].toUpperCase() + needs.slice(1)));
  for (const { option, target, text } of options) fill(option, "[data-odds]", text && "foes" in question.dataset ? `${target}: ${text}` : text);
  if (!question.isConnected) return;
  for (const { option, level, text } of await ask("advice")) fill(option, "[data-advice]", `${level ? "★ " : ""}${text}`);
}

const ready = (question) => question && question.ariaBusy !== "true";

async function send(question, action) {
  if (!ready(question)) return;
  question.ariaBusy = true;
  answered.add(question);
  $(".error", question).textContent = "";
  try {
    const { taken } = await json(`${api}/answers`, { ticket: question.dataset.ticket, action });
    if (!taken) toast("That is no longer being asked, so nothing has changed.");
    setTimeout(() => {
      if (!question.isConnected) return;
      question.ariaBusy = false;
      catchUp();
    }, PATIENCE);
  } catch (error) {
    question.ariaBusy = false;
    answered.delete(question);
    if (!(error instanceof Refused)) throw error;
    $(".error", question).textContent = error.message;
  }
}

function setMode(question, mode) {
  question.dataset.mode = mode;
  $(".error", question).textContent = "";
  if (mode === "else") $("input", question).focus();
  if (question.matches(".roll")) drawKeypad(question);
  document.dispatchEvent(new Event("mode"));
}

function key(question, name) {
  if (!ready(question)) return;
  if (name === "Enter") return typedRoll(question) && send(question, { type: "roll", ...typedRoll(question) });
  $(".error", question).textContent = "";
  press(question, name);
}

function choose(question, option) {
  const { mode } = question.dataset;
  send(question, mode === "never" ? { type: "never", option } : { type: "choose", option, always: mode === "always" });
}

/** `address` is the seat's in the API, and `refresh` has the page catch up. */
export function offerAnswers(address, refresh) {
  [api, catchUp] = [address, refresh];
  const tap = (selector, handler) => on("click", `.question ${selector}`, (button) => ready(current()) && handler(current(), button.dataset));
  tap("[data-option]", (question, { option }) => choose(question, option));
  tap("[data-repeat]", (question) => send(question, { type: "repeat" }));
  tap("[data-roll]", (question) => send(question, { type: "roll" }));
  tap("[data-confirm]", (question) => send(question, { type: "choose", ...aimed() }));
  tap("button[data-mode]", (question, { mode }) => setMode(question, mode));
  tap("[data-key]", (question, { key: name }) => key(question, name));
  on("submit", ".question .else", (form, event) => {
    event.preventDefault();
    send(current(), { type: "choose", option: "something-else", note: form.note.value, public: !form.secret.checked });
  });
  addEventListener("keydown", (event) => {
    const pressing = event.target.matches("button, a") && ["Enter", " "].includes(event.key);
    const forKeypad = /^(\d|-| |Enter|Backspace)$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    if (!current()?.matches(".roll") || $("dialog[open]") || pressing || !forKeypad) return;
    event.preventDefault();
    key(current(), event.key);
  });
}
