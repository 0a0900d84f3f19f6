// Giving the builder's encounter a map and an image, and taking them away.

import { nameAt } from "./names.js";
import { $, Refused, html, json, on, onFile, toast } from "./page.js";

export function offerMaps(editor, id) {
  /** Each fighter's position from before the map, by name. An encounter with a map cannot hold them. */
  let positions = JSON.parse(localStorage.getItem(`positions/${id}`)) ?? {};

  addEventListener("pagehide", () => {
    const kept = new URLSearchParams(location.search).get("draft");
    if (kept && Object.keys(positions).length) localStorage.setItem(`positions/${kept}`, JSON.stringify(positions));
  });

  async function relay(ready) {
    await editor.settled();
    const { fighters, map } = editor.draft;
    if (!map) positions = Object.fromEntries(fighters.map((each, at) => [nameAt(editor.draft, at), each.position ?? null]));
    const draft = await json("/build/ground", { encounter: editor.draft, ready, positions });
    await editor.reshape(() => (editor.draft = draft));
  }

  on("click", "#pick-map", async () => {
    $("#ready-maps div").innerHTML ||= await html("/build/maps");
    $("#ready-maps").showModal();
  });

  on("click", "[data-ready]", async ({ dataset }) => {
    $("#ready-maps").close();
    await relay(dataset.ready);
    $("#map-form").scrollIntoView({ block: "nearest" });
    $("#canvas").focus({ preventScroll: true });
  });

  on("click", "#remove-map", async () => {
    await relay(null);
    $("#pick-map")?.focus({ preventScroll: true });
    toast("The map is gone, and the fighters are back on a line. Undo brings it back.");
  });

  onFile("#map-image", async (file) => {
    const most = Number($("#map-image").dataset.most);
    if (file.size > most) throw new Refused(`${file.name} passes the limit of ${most / 1e6} MB. Save a smaller copy.`);
    const { image } = await json("/api/images", file);
    await editor.reshape(() => editor.put(["map", "image"], image));
    toast("The image is stretched to the grid. Set the columns and rows to match it, and paint what counts in the rules.");
  });
}
