import { follow } from "./following.js";
import { $, redraw } from "./page.js";
import { settleViewport } from "./viewport.js";

function show(board) {
  redraw($("#watch"), board);
  settleViewport();
}

function trouble(words) {
  Object.assign($("#offline"), { textContent: words, hidden: !words });
}

settleViewport();
follow("/players/events", show, trouble);
