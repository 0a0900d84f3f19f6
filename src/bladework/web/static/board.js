// The GM's screen: sends actions, draws what comes back, and then asks for odds, advice and the forecast.

import { follow } from "./following.js";
import { $, $$, fillSlots, html, lazily, redraw, request, toast } from "./page.js";
import { keepPlace } from "./place.js";
import { closedSince, fightersNamed, isAnswer, isTravel, openQuestions, stillWanted } from "./questions.js";

export const here = location.pathname.replace(/\/$/, "");
export const state = () => $("#board").dataset.state;
export const version = () => Number($("#board").dataset.version);

const STALE = 409;
/** How often an action is sent again, when others keep getting in ahead of it. */
const TRIES = 8;
/** Milliseconds in which nobody can have taken in a change to the page. */
export const BLINK = 700;

/** Fetch a part for the fight as it is now, and give whether it was shown. It is not if the fight has moved on. */
async function consult(what, query = {}) {
  const asked = version();
  const part = await html(`${here}/${what}?${new URLSearchParams({ version: asked, ...query })}`).catch(() => null);
  if (!part || asked !== version()) return false;
  fillSlots(part);
  return true;
}

export const price = (target) => consult("odds", target === undefined ? {} : { target });

/** Whether the server has been asked to learn the encounter ahead of its first choice. */
let warm = false;

// Each waits for a lull, so that a GM who answers at once never shares the server with them.
let pricedOn;
const odds = lazily(0, () => $(".options, #roll") && price(pricedOn));
const fetchAdvice = lazily(150, async (outdated) => {
  if (state() === "choice" && (await sharpen(outdated))) return;
  if (outdated()) return;
  if (state() === "choice") $(".why").textContent = "There is no advice on this choice.";
  await consult("forecast");
  if (outdated() || warm) return;
  warm = true;
  await request(`${here}/warm-up`, {}).catch(() => {});
});

/**
 * Ask for ever surer advice while the question is open and in sight. The server works only while it is asked.
 * Gives whether any advice is shown.
 */
async function sharpen(outdated) {
  const revision = () => $(".why").dataset.revision;
  warm = true;
  if (!$(".why b") && !(await consult("advice"))) return false;
  while (!outdated() && !document.hidden && revision() && (await consult("advice", { after: revision() })));
  return true;
}

document.addEventListener("visibilitychange", () => document.hidden || state() !== "choice" || fetchAdvice());

export function focusAnswer() {
  ($("[data-first]") ?? $("[data-answer]"))?.focus({ preventScroll: true });
}

/** The same, unless that would take the cursor from something half-written, from the map or from the typed line. */
export function offerAnswer() {
  const { activeElement: box } = document;
  if (!(box.matches("#screen input") && box.value) && !box.matches("#viewport, #line")) focusAnswer();
}

const inColumns = () => matchMedia("(min-width: 64rem)").matches;

/** In one column the page itself scrolls, and a long question leaves the next one above the window. */
export function revealQuestion() {
  if (!inColumns() && $(".turns").getBoundingClientRect().top < 0) $(".turns").scrollIntoView();
}

/** In one column the log is far below, so its newest lines are repeated over the question. */
function repeatLatest() {
  const fresh = $$("#log > .fresh");
  const entries = fresh.length ? fresh : $$("#log > [data-number]").slice(-2);
  for (const entry of entries) {
    const line = entry.cloneNode();
    line.classList.remove("fresh");
    line.append(...($("summary", entry) ?? entry).cloneNode(true).childNodes);
    $("#latest").append(line);
  }
  $("#latest").hidden = !entries.length;
}

/** `target` is the foe to price the options on, if not the usual one. */
export function settle(target) {
  pricedOn = target;
  $("#log").scrollTop = $("#log").scrollHeight;
  repeatLatest();
  if (inColumns()) for (const each of $$(".acting, .pick.default")) each.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new Event("drawn"));
  odds();
  fetchAdvice();
}

function show(board, target) {
  // An edit goes in ahead of the unfinished step, whose lines are then no newer for having new numbers.
  const settled = Number($("#log").dataset.settled);
  const unsettled = () => $$("#log > [data-number]").filter((entry) => (entry.dataset.last ?? entry.dataset.number) >= settled);
  const seen = unsettled().map((entry) => entry.textContent);
  redraw($("#screen"), board);
  for (const entry of unsettled()) {
    const at = seen.indexOf(entry.textContent);
    if (at < 0) entry.classList.add("fresh");
    else seen.splice(at, 1);
  }
  settle(target);
}

/** The actions on their way, oldest first. */
const waiting = [];
export const busy = () => waiting.length > 0;

// What phones, other tabs and the terminal do

/** When another's act was last drawn, and when one last took away the question that the GM was at. */
let [movedAt, overtakenAt] = [-Infinity, -Infinity];
/** Whose questions others have settled since the line was begun, with `WAITING` for the one that was first. */
const settledMeanwhile = new Set();
const WAITING = "waiting";

/** True once, for a line whose question has been settled since it was begun. */
export function doubtsLine(text) {
  const named = fightersNamed(text);
  const doubted = (named.length ? named : [WAITING]).some((each) => settledMeanwhile.has(each));
  settledMeanwhile.clear();
  return doubted;
}

/** Draw the fight as others have left it. `sent` is true if what is in the boxes was complete. */
function showNews(board, sent = false) {
  const focused = document.activeElement;
  const open = openQuestions();
  const [waited, paused] = [open[0]?.[1], !open.length && $("#prompt").textContent];
  const at = focused.dataset.about ?? waited;
  const typed = $$(".stage input:not([type=checkbox])").filter((box) => box.value);
  const target = $("#target")?.value;
  const [restore, before] = [keepPlace(), version()];
  show(board, waited && board.includes(waited) ? target : undefined);
  const same = paused ? paused === $("#prompt").textContent : openQuestions().some(([, id]) => id === at);
  restore(same);
  if (version() !== before) movedAt = performance.now();
  if (!same) overtakenAt = performance.now();
  if ($("#line")?.value) {
    if (waited !== openQuestions()[0]?.[1]) settledMeanwhile.add(WAITING);
    for (const [who] of closedSince(open)) settledMeanwhile.add(who);
  }
  if (!$("#panel").open && (document.activeElement === document.body || (!same && document.activeElement.closest(".options, .rolling")))) focusAnswer();
  const lost = typed.filter((box) => !box.isConnected).map((box) => box.value);
  if (lost.length) toast(`That question was settled elsewhere, so “${lost.join("”, “")}” was not entered.`);
  if (!same) document.dispatchEvent(new CustomEvent("overtaken", { detail: { midway: !sent && lost.length > 0 } }));
  return lost.length > 0;
}

let newest = 0;
let pressing = false;
/** Whether the board has changed though the fight has not. */
let dated = false;

// A press is not redrawn under the pointer, and an action's own reply brings the news with it.
const catchUp = lazily(0, async () => {
  const free = () => (dated || newest > version()) && !busy() && !pressing;
  if (!free()) return;
  const board = await html(`${here}/board`).catch(() => "");
  if (!board) return void setTimeout(catchUp, 2000);
  if (!free() || Number(/data-version="(\d+)"/.exec(board)[1]) < version()) return;
  dated = false;
  showNews(board);
});

export function drawAfresh() {
  dated = true;
  catchUp();
}

/** `showPhones` is given the seats and the claims, as drawn. */
export function followOthers(showPhones) {
  for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(type, (event) => {
      // The list of a `select` takes the release for itself.
      pressing = type === "pointerdown" && !event.target.closest("select");
      catchUp();
    });
  }
  const heard = (news) => {
    newest = news.version;
    dated ||= news.title !== $("h1").textContent;
    showPhones(news.phones);
    catchUp();
  };
  follow(`${here}/events`, heard, (words) => Object.assign($("#offline"), { textContent: words, hidden: !words }));
}

// The GM's own actions

async function send(action, inputs, tries = TRIES) {
  try {
    const board = await html(`${here}/board`, { version: version(), action });
    for (const each of inputs) Object.assign(each, { value: each.defaultValue, checked: each.defaultChecked });
    show(board);
    return true;
  } catch (error) {
    if (error.status !== STALE) throw error;
    const before = openQuestions();
    const told = showNews(await html(`${here}/board`), true);
    const wanted = tries > 1 && stillWanted(action, before);
    if (wanted) return send(wanted, inputs, tries - 1);
    if (!told) toast("The fight had moved on in another window. This is where it stands now.");
    settledMeanwhile.clear();
    return false;
  }
}

/** Whether the GM must have meant the action for what the page showed a moment ago. */
function isTooSoon(action) {
  if (action.type === "line") return false;
  return performance.now() - (isTravel(action) ? movedAt : isAnswer(action) ? overtakenAt : -Infinity) < BLINK;
}

/**
 * Whether the action was taken. If so, the inputs that it was typed in are emptied.
 * An edit waits its turn. An answer cannot, since its question may be gone by then.
 */
export async function act(action, inputs) {
  const words = JSON.stringify(action);
  const repeated = !isTravel(action) && waiting.some((each) => each.words === words);
  if (repeated || (busy() && isAnswer(action))) return false;
  if (isTooSoon(action)) {
    toast("Someone else had just acted, so that was not entered.");
    return false;
  }
  const ahead = Promise.allSettled(waiting.map((each) => each.sent));
  const sent = ahead.then((results) => results.every((each) => each.value) && send(action, inputs));
  waiting.push({ words, sent });
  $("#screen").ariaBusy = true;
  try {
    return await sent;
  } finally {
    waiting.shift();
    $("#screen").ariaBusy = busy();
    catchUp();
  }
}
