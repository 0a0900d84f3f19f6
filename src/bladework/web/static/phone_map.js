// The map on a phone: it marks whom the fighter can attack and where it can go. A tap aims, and a button acts.

import { $, $$, on } from "./page.js";
import { cornerOf, spotUnder } from "./spots.js";
import { UNIT, outline, squareName, squareNamed } from "./squares.js";
import { centreOn } from "./viewport.js";

/** The tap that waits to be confirmed: { ticket, answer, words, and a square or a path }. */
let aim;
let shownFor;

export const aimed = () => aim.answer;

const tokenNamed = (name) => $$("#map .token").find((each) => each.dataset.name === name);

function offer() {
  const hint = $(".question [data-reach]");
  if (!hint || !$("#map")) return undefined;
  const { reach, closing, names } = JSON.parse(hint.dataset.reach);
  const walks = new Map(reach.targets.map((each) => [names[each.fighter], each]));
  return { ...reach, closing, walks, hint, question: hint.closest(".question"), actor: tokenNamed(names[reach.who]) };
}

/** The name on an option's button, if the question has that option. */
function labelOf(option) {
  const button = $$(".question [data-option]").find((each) => each.dataset.option === option);
  return button && $(".label", button).firstChild.textContent.trim();
}

function drawAim(size) {
  const centre = (square, across) => square.map((each) => UNIT * each + (UNIT * across) / 2).join(" ");
  const path = aim?.path ? `M${aim.path.map((each) => centre(squareNamed(each), size)).join("L")}` : "";
  for (const line of $$("#map .walk")) line.setAttribute("d", path);
  $("#map .end").setAttribute("d", aim?.square ? outline([aim.square]) : "");
}

/** After each drawing of the board or the seat. */
export function markReach() {
  if (!$("#map")) return;
  const open = offer();
  const { ticket, mode } = open?.question.dataset ?? {};
  if (aim?.ticket !== ticket || mode !== "map") aim = undefined;
  $("#map .stops").setAttribute("d", open ? outline(Object.keys(open.squares).map(squareNamed)) : "");
  for (const token of $$("#map .token")) {
    token.classList.toggle("target", Boolean(open?.walks.has(token.dataset.name)));
    token.classList.toggle("aimed-at", token.dataset.name === aim?.answer.target);
  }
  drawAim(JSON.parse(open?.actor?.dataset.box ?? "[]")[2]);
  if (open && !aim) $("#says").textContent = open.hint.textContent;
  if (open?.actor && ticket !== shownFor) {
    $(".battle").scrollIntoView({ block: "end" });
    centreOn(open.actor);
  }
  // What has just happened is above the map.
  if (shownFor && !open) $("#watch").scrollTo(0, 0);
  shownFor = ticket;
}

function aimAt({ square, token }, { maneuver, closing, squares, walks }) {
  const target = token?.dataset.name;
  if (walks.has(target)) {
    const { path, feet } = walks.get(target);
    const [label, whom] = [labelOf(maneuver), `${target}${feet ? `, after ${feet} ft` : ""}`];
    return label ? { answer: { option: maneuver, target }, path, words: `${label}: ${whom}` } : { answer: { target }, path, words: whom };
  }
  if (closing && token?.matches(":not(.side-0, .fallen)")) return { answer: { option: closing, target }, words: `${labelOf(closing)}: ${target}` };
  const stop = squareName(square);
  return stop in squares ? { answer: { square: stop }, square, words: `Move to ${stop}, ${squares[stop]} ft` } : undefined;
}

on("click", "#map", (_, event) => {
  const [open, spot] = [offer(), spotUnder(event)];
  if (!spot) return;
  if (open && open.question.ariaBusy !== "true") {
    const found = aimAt(spot, open);
    aim = found && { ...found, ticket: open.question.dataset.ticket };
    open.question.dataset.mode = found ? "map" : "once";
    if (found) $("[data-confirm]").textContent = found.words;
    markReach();
  }
  if (spot.token) $("#says").textContent = `${squareName(cornerOf(spot.token))}: ${$("title", spot.token).textContent}`;
});

document.addEventListener("mode", markReach);
