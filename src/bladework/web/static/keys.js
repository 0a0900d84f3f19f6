// The keyboard: shortcuts on any layout, and keys typed ahead of a slow reply.

import { BLINK, focusAnswer, state } from "./board.js";
import { $, $$, on, toast } from "./page.js";

/** Milliseconds without a key, after which a number typed ahead is taken to be complete. */
const LULL = 400;
/** Milliseconds that the GM may look at the dice between two keys, and not at the page. */
const GLANCE = 4000;

/** A digit or a Latin letter where the key's place gives one: AZERTY's `é` is 2, and Russian `г` is U. */
export function keyOf({ key, code, shiftKey }) {
  if (/^Digit/.test(code) && !shiftKey) return code.at(-1);
  if (/^Key/.test(code) && /^\p{L}$/u.test(key) && !/[a-z]/i.test(key)) return code.at(-1).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

// What a key does to the question

let begun = { board: null, number: "" };

/** A number that begins another option's, as 1 begins 12, waits for its next digit or for Enter. */
function pickByNumber(key) {
  const starting = (number) => $$("[data-key]").filter((each) => each.dataset.key.startsWith(number));
  const longer = begun.board === $("#board") ? begun.number + key : key;
  const number = starting(longer).length ? longer : key;
  const options = starting(number);
  const exact = options.find((each) => each.dataset.key === number);
  const complete = exact && options.length === 1;
  begun = { board: $("#board"), number: complete ? "" : number };
  if (complete) exact.click();
  else (exact ?? options[0])?.focus();
  return options.length > 0;
}

export function stepThrough(selector, key) {
  const all = $$(selector);
  all.at((all.indexOf(document.activeElement) + (/Up|Left/.test(key) ? -1 : 1)) % all.length)?.focus();
}

/** Up and down keep to one column. Left and right cross to `always` and `never` once those have the focus. */
function moveAmongAnswers(key) {
  const at = document.activeElement;
  const order = at.closest(".always, .never");
  if (state() === "roll") stepThrough("[data-faces]", key);
  else if (order && /Left|Right/.test(key)) (order.nextElementSibling ?? order.previousElementSibling).focus();
  else stepThrough(order ? `.${order.className}` : "button.pick", key);
}

/** What the page has marked with this key, if anything. Dice may have the word `then` between them. */
function shortcut(key) {
  if ("then".includes(key) && document.activeElement.closest("[data-faces]")?.value) return undefined;
  return $$("[data-shortcut]").find((each) => each.dataset.shortcut === key);
}

function takeShortcut(control) {
  if (control.matches("button")) control.click();
  else if (control.id === "roster") ($(".card.acting") ?? $(".card"))?.focus();
  else control.focus();
}

/** Among several rolls Enter moves down its column, past the empty boxes of those who roll on their phones. */
function enterInRolls() {
  const box = document.activeElement.closest(".roller input") ?? $("[data-first]");
  const column = $$(`.roller [name=${box.name}]`);
  const next = column.slice(column.indexOf(box) + 1).find((each) => !each.closest("[data-seated]"));
  if (next) next.focus();
  else $(".rolling .primary").click();
}

function enterInFaces(key) {
  const box = document.activeElement.closest("[data-faces]") ?? $("[data-first]");
  const erased = key === "Backspace" && box.selectionStart === box.selectionEnd ? 1 : 0;
  box.setRangeText(key === "Backspace" ? "" : key, Math.max(0, box.selectionStart - erased), box.selectionEnd, "end");
  if (!document.activeElement.matches("#note")) box.focus({ preventScroll: true });
}

/** Whether the page had a use for the key. */
function press(key) {
  const card = document.activeElement.closest(".card");
  if (shortcut(key)) takeShortcut(shortcut(key));
  else if (card && key.startsWith("Arrow")) stepThrough(".card", key);
  else if (card && key === "Enter") card.click();
  else if (state() === "roll" && key === "Enter") enterInRolls();
  else if (state() === "roll" && !key.startsWith("Arrow")) enterInFaces(key);
  else if (key === "Enter") (document.activeElement.closest(".option button") ?? $("button[data-first]"))?.click();
  else if (key.startsWith("Arrow")) moveAmongAnswers(key);
  else return pickByNumber(key);
  return true;
}

/** Does in a box what the key would have done there. */
function write(box, { key, text }) {
  if (key === "Enter") box.form?.querySelector("button:not([type=button])")?.click();
  else if (key === "Backspace") document.execCommand("delete");
  else if (text.length === 1) document.execCommand("insertText", false, text);
  return true;
}

// Typing ahead

/** Each has its `key` as a shortcut, and its `text` as the keyboard wrote it. */
let held = [];
let lull;
/** How many actions and panels are on their way. */
let awaited = 0;
/** The inputs whose actions are on their way. What is typed in one now is meant for the next question. */
const leaving = new Set();

/** Runs while keys can only be meant for a question that someone else has just answered. */
let overtaken;

function isAhead(target) {
  if (!awaited && !held.length && !overtaken) return false;
  if (leaving.has(target)) return true;
  return !$("#panel").open && (target.matches("[data-faces]") || !target.matches("input, select"));
}

function hold(keys) {
  held.push(...keys);
  if (!overtaken) replay();
  else if (keys.at(-1).key === "Enter") abandon();
  else distrustKeys(BLINK * 2);
}

/** Once one key has gone astray, those after it were meant for questions that never came. */
function abandon() {
  const typed = held.map(({ text }) => (text.length > 1 ? ` ${text} ` : text)).join("");
  const why = overtaken ? "Typed as the question changed" : "Typed ahead";
  if (held.length) toast(`${why}, and not entered: ${typed.trim()}.`);
  clearTimeout(overtaken);
  [held, overtaken] = [[], undefined];
}

function distrustKeys(time) {
  clearTimeout(overtaken);
  overtaken = setTimeout(abandon, time);
}

document.addEventListener("overtaken", ({ detail }) => {
  if (detail.midway || !overtaken) distrustKeys(detail.midway ? GLANCE : BLINK);
});

/** At a choice, several digits are someone's dice unless they are an option's number. */
function looksLikeDice() {
  const [run] = /^[\d ]*/.exec(held.map(({ key }) => (key.length > 1 ? "." : key)).join(""));
  return run.length > 1 && !$$("[data-key]").some((each) => each.dataset.key === run);
}

function replay(patient = true) {
  clearTimeout(lull);
  while (held.length && !awaited && !overtaken) {
    const box = document.activeElement.closest("#panel input, [data-words]");
    if (!box && $("#panel").open) return abandon();
    if (!box && state() === "choice" && /^\d$/.test(held[0].key)) {
      if (patient && held.every(({ key }) => /^[\d ]$/.test(key))) {
        lull = setTimeout(replay, LULL, false);
        return;
      }
      if (looksLikeDice()) return abandon();
    }
    if (!(box ? write(box, held[0]) : press(held[0].key))) return abandon();
    held.shift();
  }
}

/** Keys typed during the work, which tells whether its action was taken, go to the question or panel that it brings. */
export async function typingAhead(inputs, work) {
  let taken = false;
  awaited++;
  for (const each of inputs) leaving.add(each);
  try {
    taken = await work();
    return taken;
  } finally {
    awaited--;
    for (const each of inputs) leaving.delete(each);
    if (taken) replay();
    else if (!awaited) abandon();
  }
}

// Keys that were typed for the question are not for a panel that is then opened by hand.
on("pointerdown", "[data-panel], [data-faces]", (control) => (overtaken || control.matches("button")) && abandon());

// A phone's keyboard sends text, and no keys.
document.addEventListener("beforeinput", (event) => {
  if (!(event.cancelable && event.data && isAhead(event.target))) return;
  event.preventDefault();
  hold([...event.data].map((text) => ({ key: text.toLowerCase(), text })));
});

function isShortcut(key, target) {
  // Faces are digits, so the letters stay free for commands while the cursor waits there.
  if (target.matches(".roller input") && key === "Enter") return true;
  if (target.matches(".roller [data-faces]") && /^Arrow(Up|Down)/.test(key)) return true;
  if (target.matches("[data-faces]")) return shortcut(key) || /^\d$/.test(key);
  if (target.matches("input, select")) return false;
  if (key === "Enter") return !target.matches("a, button, summary");
  if (key.startsWith("Arrow")) return target.matches(".pick, .card, .always, .never");
  return shortcut(key) || /^[\d-]$/.test(key);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = keyOf(event);
  const ahead = isAhead(event.target) && /^(.|Enter|Backspace|Arrow.*)$/.test(key);
  if (!ahead && ($("#panel").open || $("#more").matches(":popover-open"))) return;
  if (key === "Escape") {
    held = [];
    abandon();
    return focusAnswer();
  }
  // A key held down would otherwise answer question after question.
  const runaway = event.repeat && (ahead || key === "Enter" || (/^\d$/.test(key) && !event.target.matches("input")));
  if (!(runaway || ahead || isShortcut(key, event.target))) return;
  event.preventDefault();
  if (runaway) return;
  if (ahead) hold([{ key, text: event.key }]);
  else press(key);
});
