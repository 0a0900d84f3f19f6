// The players' seats on the GM's screen. Nothing here takes the focus, or moves what the GM is about to press.

import { drawAfresh, here } from "./board.js";
import { $, $$, html, on, redraw, request } from "./page.js";

const claims = Object.assign(document.createElement("aside"), { className: "claims", ariaLabel: "Claims", ariaLive: "polite" });
document.body.append(claims);
let sitters, drawn;

function placeSitters() {
  $("#sitters")?.remove();
  if (sitters?.children.length) $(".turns .order").after(sitters);
}

async function redrawPanel() {
  if (!$("#panel[open] #seated")) return;
  const content = await html(`${here}/share`);
  if ($("#panel[open] #seated")) redraw($("#panel-body"), content);
}

export function showPhones(markup) {
  if (markup === drawn) return;
  drawn = markup;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: markup });
  const held = sitters?.dataset.held;
  sitters = $("#sitters", content);
  if (held && held !== sitters.dataset.held) drawAfresh();
  placeSitters();
  // Those that stand are left as they are, and a new one goes above them.
  const standing = new Map($$(".claim", content).map((each) => [each.id, each]));
  for (const old of $$(".claim", claims)) if (!standing.delete(old.id)) old.remove();
  for (const fresh of standing.values()) claims.prepend(fresh);
  redrawPanel();
}

on("mousedown", ".claims button", (_, event) => event.preventDefault());
on("click", "[data-seats]", async ({ dataset }, event) => {
  // The second click of a double click would land on the next claim.
  if (event.detail > 1) return;
  await request(`/api/seats/${dataset.seats}`, dataset.method === "POST" ? {} : undefined, dataset.method);
  await redrawPanel();
});
on("change", "#players-odds", (box) => request("/api/seats", { odds: box.checked }, "PATCH"));

document.addEventListener("drawn", placeSitters);
