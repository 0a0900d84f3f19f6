import { $, html, redraw } from "./page.js";
import { settleViewport } from "./viewport.js";

let shown;

async function follow() {
  try {
    const board = document.hidden ? shown : await html("/players/board");
    if (board !== shown) {
      redraw($("#watch"), (shown = board));
      settleViewport();
    }
    $("#offline").hidden = true;
  } catch (error) {
    $("#offline").textContent = error.status ? error.message : "Out of touch with the table. Trying again…";
    $("#offline").hidden = false;
  }
  setTimeout(follow, 1000);
}

settleViewport();
follow();
