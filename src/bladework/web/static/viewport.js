// The window on a fight's map, for the GM and the players: its zoom, its place, and tokens that glide.

import { $, $$, on } from "./page.js";
import { UNIT } from "./squares.js";

/** Pixels to a square. The whole map is shown at first, unless that would make them smaller than this. */
const least = () => ($("#watch") && !$(".seated") ? 17 : matchMedia("(pointer: coarse)").matches ? 26 : 22);
const MOST = 96;
const STEP = 1.3;

let chosen;
let followed;
let places = new Map();

const extent = () => $("#map").viewBox.baseVal;
const shown = () => ($("#map").getBoundingClientRect().width / extent().width) * UNIT;

function fitting() {
  const { offsetWidth, offsetHeight } = $("#viewport");
  // In one column the window is as tall as the map, up to a limit.
  const tallest = parseFloat(getComputedStyle($("#viewport")).maxHeight) || offsetHeight;
  return Math.min(MOST, UNIT * Math.min((offsetWidth - 4) / extent().width, (tallest - 4) / extent().height));
}

/** Set on the root, so that a map drawn afresh has its size before its scroll is put back. */
export function resize() {
  if (!$("#map")) return;
  const square = Math.max(fitting(), chosen ?? least());
  document.documentElement.style.setProperty("--map-width", `${Math.floor((square * extent().width) / UNIT)}px`);
}

/** Keeps what is at `point` on the screen, or else in the middle, where it is. */
export function zoom(steps, point) {
  const frame = $("#viewport").getBoundingClientRect();
  const { x, y } = point ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
  const before = $("#map").getBoundingClientRect();
  chosen = Math.min(MOST, shown() * STEP ** steps);
  resize();
  const after = $("#map").getBoundingClientRect();
  const grown = after.width / before.width;
  $("#viewport").scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

/** Scroll the map, and never the page, until this part of it is in sight with some squares around it. */
export function reveal(part, squares = 1) {
  const [frame, box] = [$("#viewport"), part].map((each) => each.getBoundingClientRect());
  const margin = squares * shown();
  const beyond = (start, end) => Math.min(0, box[start] - frame[start] - margin) || Math.max(0, box[end] - frame[end] + margin);
  $("#viewport").scrollBy(beyond("left", "right"), beyond("top", "bottom"));
}

/** The actor, and its nearest foe too if there is room. */
export function centreOn(actor) {
  const [x, y] = JSON.parse(actor.dataset.box);
  const gap = ({ dataset }) => Math.hypot(JSON.parse(dataset.box)[0] - x, JSON.parse(dataset.box)[1] - y);
  const side = [...actor.classList].find((each) => each.startsWith("side-"));
  const [foe] = $$(`#map .token:not(.${side}, .fallen, .later)`).sort((one, other) => gap(one) - gap(other));
  const [frame, box] = [$("#viewport"), actor].map((each) => each.getBoundingClientRect());
  const [across, down] = [box.x - frame.x, box.y - frame.y];
  const inSight = across > 0 && down > 0 && across < frame.width && down < frame.height;
  if (!inSight) $("#viewport").scrollBy(across - frame.width / 2, down - frame.height / 2);
  if (foe) reveal($(".ring", foe), 2);
  reveal($(".ring", actor));
}

function glide() {
  const before = places;
  const tokens = $$("#map .token[data-box]");
  places = new Map(tokens.map((each) => [each.dataset.name, JSON.parse(each.dataset.box)]));
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (const token of tokens) {
    const [x, y] = places.get(token.dataset.name);
    const [fromX, fromY] = before.get(token.dataset.name) ?? [x, y];
    if (fromX === x && fromY === y) continue;
    token.animate({ translate: [`${(fromX - x) * UNIT}px ${(fromY - y) * UNIT}px`, "0 0"] }, { duration: 300, easing: "ease-out" });
  }
}

/** A token that was dragged is already where it is going. */
export const skipGlide = (token) => places.delete(token.dataset.name);

/** After each drawing. The map keeps its place, unless the turn has passed to someone out of sight. */
export function settleViewport() {
  if (!$("#map")) return;
  resize();
  zoomByWheel();
  const actor = $("#map .token.now") ?? (followed ? null : $("#map .token"));
  if (actor && actor.dataset.name !== followed) centreOn(actor);
  followed = actor?.dataset.name ?? followed;
  glide();
}

on("click", "[data-zoom]", (button) => zoom(Number(button.dataset.zoom)));
addEventListener("resize", resize);

// A pinch on a trackpad comes as the wheel with Ctrl.
function zoomByWheel() {
  const turned = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(-Math.max(-1, Math.min(1, event.deltaY / 40)), event);
  };
  $("#viewport")?.addEventListener("wheel", turned, { passive: false });
}
