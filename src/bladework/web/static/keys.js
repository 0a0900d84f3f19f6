// The keyboard: shortcuts on any layout, and keys typed ahead of a slow reply.

import { busy, focusAnswer, state } from "./board.js";
import { $, $$, toast } from "./page.js";

const SHORTCUTS = { u: "#undo", r: "#redo" };
/** Milliseconds without a key, after which a number typed ahead is taken to be complete. */
const LULL = 400;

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

function stepThroughOptions(by) {
  const options = $$("button.pick");
  options.at((options.indexOf(document.activeElement) + by) % options.length)?.focus();
}

function enterInFaces(key) {
  const box = $("#faces");
  const erased = key === "Backspace" && box.selectionStart === box.selectionEnd ? 1 : 0;
  box.setRangeText(key === "Backspace" ? "" : key, Math.max(0, box.selectionStart - erased), box.selectionEnd, "end");
  if (!document.activeElement.matches("#note")) box.focus({ preventScroll: true });
}

/** Whether the question had a use for the key. */
function press(key) {
  if (key in SHORTCUTS) $(SHORTCUTS[key]).click();
  else if (state() === "roll" && key === "Enter") $("#roll .primary").click();
  else if (state() === "roll" && !key.startsWith("Arrow")) enterInFaces(key);
  else if (key === "Enter") (document.activeElement.closest("button.pick") ?? $("button[data-first]"))?.click();
  else if (key.startsWith("Arrow")) stepThroughOptions(/Up|Left/.test(key) ? -1 : 1);
  else return pickByNumber(key);
  return true;
}

// Typing ahead

let held = [];
let lull;
/** The inputs whose actions are on their way. What is typed in one now is meant for the next question. */
const leaving = new Set();

function isAhead(target) {
  if (!busy() && !held.length) return false;
  if (leaving.has(target)) return true;
  return !$("#panel").open && (target.id === "faces" || !target.matches("input, select"));
}

function hold(keys) {
  held.push(...keys);
  replay();
}

/** Once one key has gone astray, those after it were meant for questions that never came. */
function abandon() {
  const typed = held.map((key) => (key.length > 1 ? ` ${key} ` : key)).join("");
  if (held.length) toast(`Typed ahead, and not entered: ${typed.trim()}.`);
  held = [];
}

/** At a choice, several digits are someone's dice unless they are an option's number. */
function looksLikeDice() {
  const [run] = /^[\d ]*/.exec(held.map((key) => (key.length > 1 ? "." : key)).join(""));
  return run.length > 1 && !$$("[data-key]").some((each) => each.dataset.key === run);
}

function replay(patient = true) {
  clearTimeout(lull);
  while (held.length && !busy()) {
    if (state() === "choice" && /^\d$/.test(held[0])) {
      if (patient && held.every((key) => /^[\d ]$/.test(key))) {
        lull = setTimeout(replay, LULL, false);
        return;
      }
      if (looksLikeDice()) return abandon();
    }
    if (!press(held[0])) return abandon();
    held.shift();
  }
}

/** Keys typed during the work, which tells whether its action was taken, go to the question that it brings. */
export async function typingAhead(inputs, work) {
  let taken = false;
  for (const each of inputs) leaving.add(each);
  try {
    taken = await work();
    return taken;
  } finally {
    for (const each of inputs) leaving.delete(each);
    if (taken) replay();
    else if (!busy()) abandon();
  }
}

// A phone's keyboard sends text, and no keys.
document.addEventListener("beforeinput", (event) => {
  if (!(event.cancelable && event.data && isAhead(event.target))) return;
  event.preventDefault();
  hold(event.data);
});

function isShortcut(key, target) {
  // Faces are digits, so the letters stay free for commands while the cursor waits there.
  if (target.id === "faces") return key in SHORTCUTS || /^\d$/.test(key);
  if (target.matches("input, select")) return false;
  if (key === "Enter") return !target.matches("a, button, summary");
  if (key.startsWith("Arrow")) return target.matches(".pick");
  return key in SHORTCUTS || /^[\d-]$/.test(key);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = keyOf(event);
  const ahead = isAhead(event.target) && /^(.|Enter|Backspace|Arrow.*)$/.test(key);
  if (!ahead && ($("#panel").open || $("#more").matches(":popover-open"))) return;
  if (key === "Escape") {
    held = [];
    return focusAnswer();
  }
  // A key held down would otherwise answer question after question.
  const runaway = event.repeat && (ahead || key === "Enter" || (/^\d$/.test(key) && !event.target.matches("input")));
  if (!(runaway || ahead || isShortcut(key, event.target))) return;
  event.preventDefault();
  if (runaway) return;
  if (ahead) hold([key]);
  else press(key);
});
