// Shows what a click on the map would do. The server works that out, and says which action would do it.

import { here, version } from "./board.js";
import { $, $$, html } from "./page.js";
import { describe } from "./spots.js";
import { UNIT, squareName } from "./squares.js";

/** Milliseconds that a pointer rests before the server is asked. */
const LULL = 40;
/** Pixels between a spot and its tip, nearest first. */
const TIP_GAPS = [10, 45, 80];

/** The previews of this drawing of the fight, by their queries. */
let previews = new Map();
let latest = 0;
/** The preview on the map, if its spot is one that can be played. */
let showing;

export const aimed = () => showing;

export function forgetPreviews() {
  [previews, showing] = [new Map(), undefined];
  latest++;
}

/** Null where the question has no use for the spot. */
function queryFor(spot, option) {
  const { stops } = $("#battle").dataset;
  if (!stops) return null;
  const query = option ? { option } : {};
  if (!spot) return query;
  const square = squareName(spot.square);
  const open = JSON.parse(stops).includes(square);
  if (spot.token && !(open && spot.token.matches(".fallen:not(.target), .later"))) return { ...query, fighter: spot.token.dataset.id };
  return open ? { square } : null;
}

async function fetchPreview(query) {
  const template = document.createElement("template");
  template.innerHTML = await html(`${here}/preview?${new URLSearchParams({ version: version(), ...query })}`);
  const parts = template.content.firstElementChild;
  return { parts, ...JSON.parse(parts.dataset.preview) };
}

/** Nothing, if the fight has moved on meanwhile. */
export async function previewOf(spot, option) {
  const query = queryFor(spot, option);
  if (!query) return undefined;
  const [known, key] = [previews, JSON.stringify(query)];
  if (!known.has(key)) known.set(key, fetchPreview(query).catch(() => void known.delete(key)));
  const preview = await known.get(key);
  return known === previews ? preview : undefined;
}

const copyOf = (preview, selector) => (preview ? $(selector, preview.parts).cloneNode(true).childNodes : []);

const overlap = (one, other) =>
  Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left)) *
  Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top));

/** Near the spot, wherever it hides least of the tokens and the path. */
function placeTip(spot) {
  const [{ offsetWidth: width, offsetHeight: height, style }, frame] = [$("#tip"), $("#viewport").getBoundingClientRect()];
  const box = (spot.token ? $(".ring", spot.token) : $("#map .cursor")).getBoundingClientRect();
  const covered = [box, ...$$("#map :is(.ring, .walk.under, .end)").map((each) => each.getBoundingClientRect())];
  const within = (at, least, most) => Math.max(least + 4, Math.min(at, most - 4));
  const places = TIP_GAPS.flatMap((gap) => {
    const lefts = [box.left + (box.width - width) / 2, box.right + gap, box.left - width - gap];
    const tops = [box.top - height - gap, box.bottom + gap, box.top + (box.height - height) / 2];
    return lefts.flatMap((left) =>
      tops.map((top) => {
        const place = new DOMRect(within(left, frame.left, frame.right - width), within(top, frame.top, frame.bottom - height), width, height);
        return { place, cost: covered.reduce((sum, each) => sum + overlap(place, each), 10 * overlap(place, box) + 4 * gap) };
      }),
    );
  });
  const { place } = places.reduce((best, each) => (each.cost < best.cost ? each : best));
  Object.assign(style, { left: `${place.left - frame.left}px`, top: `${place.top - frame.top}px` });
}

function draw(spot, preview, { hint = "", touch = false }) {
  showing = preview?.action ? preview : undefined;
  $("#under").replaceChildren(...copyOf(preview, "g.under"));
  $("#over").replaceChildren(...copyOf(preview, "g.over"));
  for (const token of $$("#map .token")) {
    const id = Number(token.dataset.id);
    if (preview?.targets) token.classList.toggle("target", preview.targets.includes(id));
    token.classList.toggle("caught", Boolean(preview?.caught.includes(id)));
    token.classList.toggle("aimed-at", token === spot?.token && Boolean(showing));
  }
  for (const card of $$(".card")) card.classList.toggle("pointed", card.id === `card-${spot?.token?.dataset.id}`);
  $("#battle").classList.toggle("live", Boolean(showing));

  const named = (words) => Object.assign(document.createElement("b"), { textContent: words });
  const brief = touch && showing;
  const about = brief ? spot?.token && `${spot.token.dataset.name}:` : spot && describe(spot);
  const words = [...(about ? [named(about), " "] : []), ...copyOf(preview, "p"), brief ? " Tap again to do it." : ` ${hint}`];
  const silent = !about && !hint && !preview?.caught.length && !showing;
  $("#says").replaceChildren(...(silent ? $("#hint").cloneNode(true).childNodes : words));

  $("#tip").hidden = touch || !spot || !(showing || (spot.token && !hint));
  if ($("#tip").hidden) return;
  $("#tip").replaceChildren(spot.token ? named(spot.token.dataset[showing ? "name" : "says"]) : "", ...copyOf(preview, "p"));
  placeTip(spot);
}

/** With a `hint`, which is for editing, nothing is previewed. Gives the preview once it is drawn. */
export async function show(spot, option, how = {}) {
  const turn = ++latest;
  const [x, y] = spot?.square ?? [0, 0];
  $("#map .cursor").setAttribute("transform", `translate(${x * UNIT} ${y * UNIT})`);
  $("#battle").classList.toggle("pointing", Boolean(spot));
  draw(spot, undefined, how);
  if (how.hint || !queryFor(spot, option)) return undefined;
  await new Promise((resolve) => setTimeout(resolve, LULL));
  const preview = turn === latest && (await previewOf(spot, option));
  if (turn !== latest || !preview) return undefined;
  draw(spot, preview, how);
  return preview;
}
