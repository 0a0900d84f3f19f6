// The GM's edits on the map: moving and turning fighters, and changing the ground.

import { $, $$, on } from "./page.js";
import { cornerOf, markAt, tokenOf } from "./spots.js";
import { outline, squareName } from "./squares.js";
import { resize } from "./viewport.js";

const FACINGS = 8;

let perform;
let editing = false;
/** The mark to paint with. Without one, fighters are moved. */
let mark = "";
/** The id of the fighter who has been picked up. */
let held;

export const isEditing = () => editing;
export const isPainting = () => editing && mark !== "";
export const isHolding = () => held !== undefined;

export function showTools() {
  if (isHolding() && !tokenOf(held)) held = undefined;
  // On the screen, which outlasts a redraw, so that the map keeps its place beside the tools.
  $("#screen").classList.toggle("editing", editing);
  $("#screen").classList.toggle("painting", isPainting());
  $("#edit-map").ariaPressed = editing;
  for (const each of $$("[data-tool]")) each.ariaPressed = each.dataset.tool === mark;
  for (const each of $$("#map .token")) each.classList.toggle("held", each.dataset.id === held);
  for (const each of $$("[data-turn]")) each.disabled = !isHolding();
}

export function editingHint() {
  if (isHolding()) return `Pick a square for ${tokenOf(held).dataset.name}.`;
  if (isPainting()) return "Pick the squares to change. Undo takes back each stroke.";
  return editing ? "Drag a fighter, or pick one to move or turn. Nobody attacks while you edit." : "";
}

export function hold(token) {
  held = token?.dataset.id;
  showTools();
}

export function setEditing(wanted) {
  [editing, mark] = [wanted, ""];
  hold();
  resize();
}

const edit = (action) => perform(action, { stay: true });

export async function move(token, square) {
  hold();
  if (squareName(square) === squareName(cornerOf(token))) return;
  await edit({ type: "move", fighter: Number(token.dataset.id), square: squareName(square) });
}

export function turn(token, eighths) {
  const facings = JSON.parse($("#battle").dataset.facings);
  const facing = facings[(Number(token.dataset.facing) + eighths + FACINGS) % FACINGS];
  return edit({ type: "move", fighter: Number(token.dataset.id), facing });
}

export const showStroke = (squares) => $("#map .stroke").setAttribute("d", outline(squares));

export async function paint(squares) {
  const changed = new Set(squares.filter((each) => markAt(each) !== mark).map(squareName));
  try {
    if (changed.size) await edit({ type: "terrain", squares: [...changed], mark });
  } finally {
    showStroke([]);
  }
}

/** What a click, a tap or Enter does while editing, or with a fighter in hand. */
export function editAt({ square, token }, byKeys) {
  if (isPainting() && !isHolding()) return paint([square]);
  const another = token && !token.matches(".fallen, .held");
  // The keys can shift a large fighter onto one of its own squares, where a click only lets go of it.
  if (isHolding() && !another) return token?.matches(".held") && !byKeys ? hold() : move(tokenOf(held), square);
  hold(token);
}

export function offerEditing(performer, changed) {
  perform = performer;
  on("click", "#edit-map", () => {
    setEditing(!editing);
    changed();
  });
  on("click", "[data-tool]", (button) => {
    mark = button.dataset.tool;
    hold();
    changed();
  });
  on("click", "[data-turn]", (button) => turn(tokenOf(held), Number(button.dataset.turn)));
}
