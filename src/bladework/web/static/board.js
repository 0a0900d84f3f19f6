// The GM's screen: sends actions, draws what comes back, and then asks for odds, advice and the forecast.

import { $, $$, fillSlots, html, lazily, redraw, request, toast } from "./page.js";

export const here = location.pathname.replace(/\/$/, "");
export const state = () => $("#board").dataset.state;
export const version = () => Number($("#board").dataset.version);

const STALE = 409;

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
const odds = lazily(0, () => ["choice", "roll"].includes(state()) && price());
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

/** The same, unless that would take the cursor from something half-written, or from the map. */
export function offerAnswer() {
  const { activeElement: box } = document;
  if (!(box.matches("#screen input") && box.value) && box.id !== "viewport") focusAnswer();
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

export function settle() {
  $("#log").scrollTop = $("#log").scrollHeight;
  repeatLatest();
  if (inColumns()) for (const each of $$(".acting, .pick.default")) each.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new Event("drawn"));
  odds();
  fetchAdvice();
}

function show(board) {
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
  settle();
}

/** The actions on their way, oldest first. */
const waiting = [];
export const busy = () => waiting.length > 0;

/** Catch up with what another tab, a terminal or a bot has done. */
export async function refresh() {
  const board = await html(`${here}/board`);
  const latest = Number(/data-version="(\d+)"/.exec(board)[1]);
  if (latest <= version() || busy()) return;
  show(board);
  offerAnswer();
}

export const isAnswer = ({ type }) => ["choose", "roll", "proceed"].includes(type);
export const isTravel = ({ type }) => ["undo", "redo"].includes(type);

async function send(action, inputs) {
  try {
    const board = await html(`${here}/board`, { version: version(), action });
    for (const each of inputs) Object.assign(each, { value: each.defaultValue, checked: each.defaultChecked });
    show(board);
    return true;
  } catch (error) {
    if (error.status !== STALE) throw error;
    show(await html(`${here}/board`));
    offerAnswer();
    toast("The fight had moved on in another window. This is where it stands now.");
    return false;
  }
}

/**
 * Whether the action was taken. If so, the inputs that it was typed in are emptied.
 * An edit waits its turn. An answer cannot, since its question may be gone by then.
 */
export async function act(action, inputs) {
  const words = JSON.stringify(action);
  const repeated = !isTravel(action) && waiting.some((each) => each.words === words);
  if (repeated || (busy() && isAnswer(action))) return false;
  const ahead = Promise.allSettled(waiting.map((each) => each.sent));
  const sent = ahead.then((results) => results.every((each) => each.value) && send(action, inputs));
  waiting.push({ words, sent });
  $("#screen").ariaBusy = true;
  try {
    return await sent;
  } finally {
    waiting.shift();
    $("#screen").ariaBusy = busy();
  }
}
