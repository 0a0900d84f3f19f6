// A spot on the fight's map is a square and, if one is meant, a token: { square: [column, row], token }.

import { $, $$ } from "./page.js";
import { isOn, squareAt, squareName } from "./squares.js";

export const cornerOf = (token) => JSON.parse(token.dataset.box).slice(0, 2);
export const spotOf = (token) => token && { square: cornerOf(token), token };
export const tokenOf = (id) => $(`#map .token[data-id="${id}"]`);

function covers(token, [x, y]) {
  const [left, top, size] = JSON.parse(token.dataset.box);
  return x >= left && y >= top && x < left + size && y < top + size;
}

/** Where several share a square, the one drawn last is on top. */
export const spotAt = (square) => ({ square, token: $$("#map .token").findLast((each) => covers(each, square)) });

export function spotUnder(event) {
  const square = squareAt($("#map"), event);
  if (!isOn($("#map"), square)) return undefined;
  const token = event.target.closest?.(".token");
  return token && covers(token, square) ? { square, token } : spotAt(square);
}

export const keyOfSpot = (spot) => spot && (spot.token?.dataset.id ?? squareName(spot.square));

export function markAt([x, y]) {
  return JSON.parse($("#map").dataset.rows)[y][x];
}

/** Such as "C4, rough ground" and who or what is there. */
export function describe({ square, token }) {
  const name = squareName(square);
  const ground = $(`[data-tool="${markAt(square)}"]`).textContent.trim().toLowerCase();
  const lying = $$(`#map .dropped[data-square="${name}"]`).map((each) => `${each.dataset.says} lies here.`);
  return [`${name}, ${ground}.`, token?.dataset.says, ...lying].filter(Boolean).join(" ");
}
