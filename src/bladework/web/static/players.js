// The players' page: it follows the fight and, for a player with a seat, takes that fighter's answers.

import { follow } from "./following.js";
import { $, html, on, redraw, request } from "./page.js";
import { markReach } from "./phone_map.js";
import { offerAnswers, showSeat } from "./phone_questions.js";
import { settleViewport } from "./viewport.js";

const SEAT = "/api/players/seat";
const TITLE = document.title;
const panel = $("#panel");

let drawn = {};
let stop;
let wasAsked = false;

/** The tab's title, a buzz and a word for screen readers, each when the turn comes. */
function callOut() {
  const asked = Boolean($(".question"));
  document.title = asked ? `● Your turn · ${TITLE}` : TITLE;
  if (asked && !wasAsked && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([150, 80, 150]);
  wasAsked = asked;
  const words = $("#turn") ? `${$("#turn").textContent} ${$(".question h2")?.textContent ?? ""}` : "";
  if ($("#announce").textContent !== words) $("#announce").textContent = words;
}

function show({ board, seat }) {
  if (board !== drawn.board) redraw($("#watch"), board);
  if (seat !== drawn.seat) showSeat(seat);
  drawn = { board, seat };
  settleViewport();
  markReach();
  callOut();
}

function trouble(words) {
  Object.assign($("#offline"), { textContent: words, hidden: !words });
}

/** A stream is one seat's, so it starts again when the seat changes. A player's stays open in a hidden tab. */
function followAfresh() {
  stop?.();
  stop = follow("/players/events", show, trouble, {}, () => Boolean($(".banner.seated")));
}

async function openPanel(path) {
  $("#panel-body").innerHTML = await html(`/players/${path}`);
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
}

on("click", "[data-panel]", (button) => openPanel(button.dataset.panel));
on("click", "#panel", (dialog, { target, y }) => {
  const { top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (y < top || y > bottom)) dialog.close();
});

on("submit", "#claim", async (form, event) => {
  event.preventDefault();
  const given = new FormData(form);
  const fighters = given.getAll("fighters");
  try {
    if (!fighters.length) throw new Error("Tick the fighter that you play.");
    await request(SEAT, { name: given.get("name"), fighters });
  } catch (error) {
    $(".error", form).textContent = error.message;
    return;
  }
  panel.close();
  followAfresh();
});

on("click", "[data-lift]", async (button) => {
  await request(`${SEAT}/lift`, JSON.parse(button.dataset.lift));
  await openPanel("seat");
});

on("click", "#leave", async () => {
  await request(`${SEAT}/leave`, {});
  panel.close();
  followAfresh();
});

offerAnswers(SEAT, followAfresh);
showSeat($("#seat").innerHTML);
show(drawn);
followAfresh();
