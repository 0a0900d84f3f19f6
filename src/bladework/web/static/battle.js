// The GM's map under a mouse, a finger and the keys.

import { aimed, forgetPreviews, previewOf, show } from "./aiming.js";
import { busy, price, state } from "./board.js";
import { keyOf } from "./keys.js";
import * as editing from "./map_editing.js";
import { $, $$, on } from "./page.js";
import { cornerOf, keyOfSpot, spotAt, spotOf, spotUnder, tokenOf } from "./spots.js";
import { UNIT, isOn, line, squareAt } from "./squares.js";
import { reveal, settleViewport, skipGlide, zoom } from "./viewport.js";

/** Pixels that a press may wander and still be a click. */
const SLACK = 6;
/** Milliseconds after the window gains the focus, in which a press is the one that brought it forward. */
const WAKING = 200;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let perform;
/** The spot that is pointed at, tapped or under the cursor. */
let spot;
/** How it was chosen: `mouse`, `touch` or `keys`. */
let by = "mouse";
/** The option that has the focus, or last had it, unless that is the default. */
let picked;
/** Whether the spot has had its preview, or is known to have none. */
let seen = false;
let lastAsked;

/** Null for the default, and for a fighter, who is shown as a spot. */
const unusual = (button) => (button.matches(".default, [data-fighter]") ? null : JSON.parse(button.dataset.act).option);
const onMap = () => document.activeElement === $("#viewport");

async function point(next, how, option = picked) {
  [spot, by, seen] = [next, how, false];
  const preview = await show(spot, option, { hint: editing.editingHint(), touch: by === "touch" });
  if (spot !== next) return;
  seen = true;
  // A maneuver that is taken next goes to this foe, so the list gives its odds on it.
  if (by !== "mouse" && preview?.takers.length && $("#target")?.value !== spot.token.dataset.id) price(spot.token.dataset.id);
}

async function commit(at) {
  if (editing.editingHint()) {
    await editing.editAt(at, by === "keys");
    return point(spot, by);
  }
  if (busy()) return;
  const drawing = $("#map");
  const preview = await previewOf(at, picked);
  if (drawing !== $("#map")) return;
  if (preview?.action) await perform(preview.action);
  else if (at.token) $(`#card-${at.token.dataset.id}`).click();
}

/** A maneuver that is taken while a foe is tapped, or under the cursor, goes to that foe. */
export function withAim(action) {
  const meant = action.type === "choose" && by !== "mouse" && aimed()?.takers.includes(action.option);
  return meant ? { ...action, target: aimed().action.target } : action;
}

// The mouse and the finger

/** The press that is under way, or that has just ended. */
let press;
/** Where the mouse last was. */
let mouse;
let woken = -Infinity;

function beginPress(viewport, event) {
  const at = event.isPrimary && event.button === 0 && event.target.closest("#map") && spotUnder(event);
  const touch = event.pointerType === "touch";
  const stray = event.timeStamp - woken < WAKING || $("#more").matches(":popover-open");
  press = { at, touch, stray, x: event.x, y: event.y, map: $("#map"), down: Boolean(at), squares: at && [at.square] };
  if (!at) return;
  // A finger scrolls, except on a fighter while the map is being edited.
  if (editing.isPainting()) press.job = touch ? undefined : stroke;
  else if (at.token && (!touch || editing.isEditing())) press.job = carry;
  else press.job = touch ? undefined : pan;
}

function landing(event) {
  const [[x, y], [fromX, fromY], [left, top]] = [squareAt($("#map"), event), press.at.square, cornerOf(press.at.token)];
  return [left + x - fromX, top + y - fromY];
}

function isOverMap({ x, y }, square) {
  const { left, right, top, bottom } = $("#viewport").getBoundingClientRect();
  return x > left && x < right && y > top && y < bottom && isOn($("#map"), square);
}

const pan = { move: (event) => $("#viewport").scrollBy(-event.movementX, -event.movementY) };

const carry = {
  move(event) {
    const [[x, y], [left, top]] = [landing(event), cornerOf(press.at.token)];
    press.at.token.style.translate = `${(x - left) * UNIT}px ${(y - top) * UNIT}px`;
  },
  async end(event) {
    const [{ token }, square] = [press.at, landing(event)];
    skipGlide(token);
    try {
      if (isOverMap(event, square)) await editing.move(token, square);
    } finally {
      token.style.translate = "";
    }
  },
};

const stroke = {
  move(event) {
    press.squares.push(...line(press.squares.at(-1), squareAt($("#map"), event)).slice(1));
    editing.showStroke(press.squares.filter((each) => isOn($("#map"), each)));
  },
  end: () => editing.paint(press.squares.filter((each) => isOn($("#map"), each))),
};

function abandonPress() {
  if (!press?.down) return;
  Object.assign(press, { down: false, moved: true });
  press.at.token?.style.removeProperty("translate");
  editing.showStroke([]);
  $("#battle").classList.remove("dragging");
}

function movePointer(event) {
  mouse = event.pointerType === "touch" ? undefined : event;
  if (!press?.down) {
    if (event.pointerType === "touch" || !(event.movementX || event.movementY)) return;
    const button = event.target.closest?.("button.pick");
    if (button) return pointAtOption(button);
    const under = event.target.closest?.("#map") ? spotUnder(event) : undefined;
    const same = keyOfSpot(under) === keyOfSpot(spot) && !pointedOption;
    if (same || (!under && by !== "mouse")) return;
    pointedOption = undefined;
    return point(under, "mouse");
  }
  if (!press.moved && Math.hypot(event.x - press.x, event.y - press.y) < SLACK) return;
  if (!press.moved && press.job) point(undefined, by);
  press.moved = true;
  $("#battle").classList.toggle("dragging", Boolean(press.job));
  press.job?.move(event);
}

function endPress(event) {
  if (!press?.down) return;
  press.down = false;
  $("#battle").classList.remove("dragging");
  if (press.moved) return press.job?.end?.(event);
}

/** A click counts only if it was pressed and released on one spot of one drawing of the fight. */
function click(map, event) {
  const at = spotUnder(event);
  if (!at || !press?.at || press.moved || press.stray || press.map !== map || keyOfSpot(at) !== keyOfSpot(press.at)) return;
  // The second click of a double click would land on the next question.
  if (!press.touch && event.detail > 1 && !editing.isEditing()) return;
  const again = by === "touch" && seen && keyOfSpot(at) === keyOfSpot(spot);
  if (press.touch && !again && !editing.isEditing()) return point(at, "touch");
  [spot, by] = [at, press.touch ? "touch" : "mouse"];
  return commit(at);
}

// The question's buttons

let pointedOption;

function pointAtOption(button) {
  if (button === pointedOption || (spot && by !== "mouse")) return;
  pointedOption = button;
  const { fighter } = button.dataset;
  return fighter ? point(spotOf(tokenOf(fighter)), "mouse") : point(undefined, "mouse", unusual(button));
}

function focusOption(button) {
  picked = unusual(button);
  if (!button.matches(":focus-visible") || button === pointedOption) return;
  if (underMouse() && !button.matches("[data-fighter]:not(.default)")) return point(underMouse(), "mouse");
  if (by === "keys") spot = undefined;
  pointAtOption(button);
}

// The keys

function cursorTo(next) {
  const shown = point(next, "keys");
  reveal($("#map .cursor"));
  return shown;
}

function firstSpot() {
  const usual = $(".pick.default")?.dataset.fighter ?? $("#target")?.value;
  return spotOf($(`#map .target[data-id="${usual}"]`) ?? $("#map .target") ?? $("#map .now") ?? $("#map .token")) ?? spotAt([0, 0]);
}

function nextToken(step) {
  const rank = (token) => (token.matches(".target") ? 0 : token.matches(".fallen") ? 2 : 1);
  const tokens = $$("#map .token").sort((one, other) => rank(one) - rank(other) || one.dataset.id - other.dataset.id);
  return spotOf(tokens.at((tokens.indexOf(spot.token) + step) % tokens.length)) ?? spot;
}

function moveCursor([across, down], far) {
  const { width, height } = $("#map").dataset;
  const within = (at, step, size) => Math.max(0, Math.min(size - 1, at + step * (far ? 5 : 1)));
  return cursorTo(spotAt([within(spot.square[0], across, width), within(spot.square[1], down, height)]));
}

async function grab() {
  if (editing.isHolding()) await editing.editAt(spot, true);
  else editing.hold(spot.token);
  return cursorTo(editing.isHolding() ? spotOf(spot.token) : spot);
}

function toggleEditing() {
  editing.setEditing(!editing.isEditing());
  return cursorTo(spot);
}

function jobFor(key, shift) {
  if (key in ARROWS) return () => moveCursor(ARROWS[key], shift);
  // Enter goes on taking the usual answer to whatever the map cannot answer.
  const acts = $("#battle").dataset.stops || editing.editingHint() || key === " ";
  if (key === "Enter" || key === " ") return acts && (() => commit(spot));
  return {
    n: () => cursorTo(nextToken(shift ? -1 : 1)),
    g: grab,
    t: () => spot.token && editing.turn(spot.token, shift ? -1 : 1),
    e: toggleEditing,
    "+": () => zoom(1),
    "=": () => zoom(1),
    "-": () => zoom(-1),
  }[key];
}

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || $("#panel").open) return;
  const key = keyOf(event);
  if (key === "Escape") {
    abandonPress();
    editing.setEditing(false);
    return point(undefined, "mouse");
  }
  const free = !event.target.matches("input, select, textarea") || event.target.matches("[data-faces]");
  if (key === "m" && free && !busy()) {
    event.preventDefault();
    event.stopPropagation();
    return $("#viewport").focus();
  }
  // While an action is on its way, Enter is typed ahead for the question that it brings.
  if (!onMap() || (busy() && key === "Enter" && !editing.editingHint())) return;
  spot ??= firstSpot();
  const job = jobFor(key, event.shiftKey);
  if (!job) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat || key in ARROWS) return job();
}

// Each drawing of the fight

function underMouse() {
  const { clientX, clientY } = mouse ?? {};
  const target = mouse && document.elementFromPoint(clientX, clientY);
  return target?.closest("#map") ? spotUnder({ clientX, clientY, target }) : undefined;
}

function settle() {
  abandonPress();
  forgetPreviews();
  settleViewport();
  editing.showTools();
  // `touch-action` has no effect on a part of an SVG.
  $("#viewport").addEventListener("touchmove", (event) => press?.job && event.preventDefault(), { passive: false });
  const asked = `${$("#round").textContent} ${$("#prompt").textContent} ${$("#map .now")?.dataset.id}`;
  const same = asked === lastAsked;
  [lastAsked, picked, pointedOption] = [asked, undefined, undefined];
  if (onMap()) {
    const kept = spot && (same || editing.isEditing() || !$("#battle").dataset.stops);
    return cursorTo(kept ? spotAt(spot.square) : firstSpot());
  }
  // With one foe, the list takes one tap to attack, so the map must not take two.
  const only = $$("#map .token:not(.friend, .fallen, .later)");
  const lone = state() === "choice" && only.length === 1 && only[0].matches(".target");
  const usual = $(".pick.default[data-fighter]");
  if (!matchMedia("(pointer: coarse)").matches || !(lone || usual) || editing.isEditing()) return point(underMouse(), "mouse");
  return point(spotOf(usual ? tokenOf(usual.dataset.fighter) : only[0]), "touch");
}

export function offerMap(performer) {
  if (!$("#battle")) return;
  perform = performer;
  editing.offerEditing(perform, () => point(undefined, by));
  on("pointerdown", "#viewport", beginPress);
  // The focus stays with the question, so that Enter still answers it.
  on("mousedown", "#map", (map, event) => event.preventDefault());
  document.addEventListener("pointermove", movePointer);
  document.addEventListener("pointerup", endPress);
  document.addEventListener("pointercancel", abandonPress);
  on("click", "#map", click);
  addEventListener("focus", (event) => (woken = event.timeStamp));
  on("focusin", "button.pick", focusOption);
  on("focusin", "#viewport", (viewport) => viewport.matches(":focus-visible") && !busy() && cursorTo(spot ?? firstSpot()));
  document.addEventListener("scroll", ({ target }) => target.id === "viewport" && by === "mouse" && ($("#tip").hidden = true), true);
  document.addEventListener("keydown", pressKey, { capture: true });
  document.addEventListener("drawn", settle);
}
