// The keypad for real dice. A key is one die's face, or one digit of a larger die's.

import { $, $$ } from "./page.js";

/** What has been typed for the open roll. It outlasts a reload, as a sleeping phone's browser may make one. */
function typed(question) {
  const { ticket } = question.dataset;
  const kept = JSON.parse(sessionStorage.getItem("dice"));
  return kept?.ticket === ticket ? kept : { ticket, faces: [], digits: "", total: "" };
}

const dice = (question) => $$(".die[data-sides]", question);
const sidesOf = (die) => Number(die?.dataset.sides ?? 0);

/** A ten-sided die prints its 10 as 0, and percentile dice their 100 as 00. */
function faceOf(digits, sides) {
  const face = (sides === 10 && digits === "0") || (sides === 100 && digits === "00") ? sides : Number(digits);
  return digits && face >= 1 && face <= sides ? face : undefined;
}

/** Whether no further digit could follow. */
const isWhole = (digits, sides) => (sides === 100 ? digits.length === 2 : sides <= 10 || Number(digits) * 10 > sides);

function takes(digits, sides) {
  return (sides === 100 && digits === "0") || (faceOf(digits, sides) !== undefined && (sides === 100 || sides === 10 || digits[0] !== "0"));
}

function pressForFaces(state, key, sides) {
  if (key === "Backspace") {
    if (state.digits) state.digits = state.digits.slice(0, -1);
    else state.faces.pop();
    return;
  }
  if (/\d/.test(key) && takes(state.digits + key, sides)) state.digits += key;
  else if (key !== " ") return;
  const face = faceOf(state.digits, sides);
  if (face && (key === " " || isWhole(state.digits, sides))) Object.assign(state, { faces: [...state.faces, face], digits: "" });
}

function pressForTotal({ total }, key) {
  if (key === "Backspace") return total.slice(0, -1);
  if (key === "-") return total.startsWith("-") ? total.slice(1) : `-${total}`;
  return /\d/.test(key) && total.length < 4 ? total + key : total;
}

export function press(question, key) {
  const state = typed(question);
  if (question.dataset.mode === "total") state.total = pressForTotal(state, key);
  else pressForFaces(state, key, sidesOf(dice(question)[state.faces.length]));
  sessionStorage.setItem("dice", JSON.stringify(state));
  drawKeypad(question);
}

/** The roll's `faces` or `total`, once each handful that has been begun is whole. */
export function typedRoll(question) {
  const { faces, digits, total } = typed(question);
  if (question.dataset.mode === "total") return /\d/.test(total) ? { total: Number(total) } : undefined;
  const left = digits ? [...faces, faceOf(digits, sidesOf(dice(question)[faces.length]))] : [...faces];
  const rolls = [];
  for (const { length } of $$(".handful", question).map(dice)) {
    if (!left.length) break;
    if (left.length < length || left.includes(undefined)) return undefined;
    rolls.push(left.splice(0, length).join(" "));
  }
  return rolls.length ? { faces: rolls.join(" / ") } : undefined;
}

export function drawKeypad(question) {
  const { faces, digits, total } = typed(question);
  const byFaces = question.dataset.mode === "faces";
  const all = dice(question);
  all.forEach((die, at) => {
    die.textContent = faces[at] ?? (at === faces.length ? digits : "");
    die.classList.toggle("next", at === faces.length);
  });
  $(".total", question).textContent = total;
  const sides = sidesOf(all[faces.length]);
  // Not `disabled`, which would drop the focus of one who presses the keys by keyboard.
  const allow = (key, allowed) => ($(`[data-key="${key}"]`, question).ariaDisabled = !allowed);
  for (const digit of "0123456789") allow(digit, !byFaces || takes(digits + digit, sides));
  $('[data-key="0"]', question).textContent = byFaces && sides === 10 ? "10" : "0";
  allow(" ", faceOf(digits, sides) !== undefined);
  allow("Enter", typedRoll(question));
  if (byFaces) all[faces.length]?.scrollIntoView({ block: "nearest" });
}
