// Shows what a click on the map would do. The server works that out, and says which action would do it.

import { here, version } from "./board.js";
import { $, $$, html } from "./page.js";
import { describe } from "./spots.js";
import { UNIT, squareName } from "./squares.js";

/** Milliseconds that a pointer rests before the server is asked. */
const LULL = 40;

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

/** Beside the spot, on the side away from the actor, so that it does not hide the path. */
function placeTip(spot) {
  const [tip, frame] = [$("#tip"), $("#viewport").getBoundingClientRect()];
  const box = (spot.token ? $(".ring", spot.token) : $("#map .cursor")).getBoundingClientRect();
  const actor = $("#map .now .ring")?.getBoundingClientRect() ?? box;
  const [above, below] = [box.top - frame.top - tip.offsetHeight - 10, box.bottom - frame.top + 10];
  const fitsBelow = below + tip.offsetHeight < frame.height;
  const left = box.left + box.width / 2 - frame.left - tip.offsetWidth / 2;
  tip.style.top = `${above < 0 || (actor.top < box.top - 4 && fitsBelow) ? below : above}px`;
  tip.style.left = `${Math.max(4, Math.min(left, frame.width - tip.offsetWidth - 4))}px`;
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
