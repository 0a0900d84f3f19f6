// Follows a stream of server-sent events. `EventSource` would not do: it hides the reason for a refusal, gives up
// at a proxy's 502, and cannot see the keep-alives whose absence shows that a connection has died.

import { refusal } from "./page.js";

const OUT_OF_TOUCH = "Out of touch with the table. Trying again…";
/** In milliseconds: the wait for a first event; for anything after it, which comes every 15 s; between tries. */
const FIRST = 5000;
const SILENCE = 35_000;
const PAUSES = [250, 1000, 1000, 2000, 3000];
/** How often to ask, once a second, before a stream that was held back gets another chance. */
const POLLS = 300;

/** Hands over the data of each event until the stream ends, and calls `heard` at every whole line. */
async function read(response, heard, take) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part; !(part = await reader.read()).done; ) {
    const lines = (unfinished + part.value).split("\r\n");
    unfinished = lines.pop();
    if (lines.length) heard();
    for (const line of lines) if (line.startsWith("data: ")) take(line.slice("data: ".length));
  }
}

/**
 * Calls `show` with what the stream at `url` gives, at once and whenever that changes.
 * `trouble` is given a sentence when the page is out of touch, with the status if it was refused, and "" when it
 * is in touch. A hidden tab lets go of its stream, since a browser allows only six connections to a host,
 * unless it is `needed`. Gives a function that stops following.
 */
export function follow(url, show, trouble = () => {}, headers = {}, needed = () => false) {
  const following = new AbortController();
  let connection, timer, latest;
  let failures = 0;
  /** Some tunnels hold a stream back until it ends. Through those, each request asks for one event. */
  let polls = 0;

  function after(wait, work) {
    clearTimeout(timer);
    timer = setTimeout(work, wait);
  }

  function take(data) {
    failures = 0;
    trouble("");
    if (data === latest) return;
    latest = data;
    // A fault in the page is not one in the connection.
    queueMicrotask(() => show(JSON.parse(data)));
  }

  function letGo() {
    clearTimeout(timer);
    connection?.abort();
    connection = undefined;
  }

  async function connect(once = polls % POLLS > 0) {
    letGo();
    if (document.hidden && !needed()) return;
    const own = (connection = new AbortController());
    const address = new URL(url, location);
    if (once) address.searchParams.set("once", "true");
    let failure;
    after(FIRST, () => (once ? own.abort() : connect(true)));
    try {
      const response = await fetch(address, { headers, signal: own.signal, cache: "no-store" });
      if (!response.ok) throw await refusal(response);
      // A tunnel or a hotel's network may answer with a page of its own.
      if (!response.headers.get("content-type").startsWith("text/event-stream")) throw new TypeError("not events");
      await read(response, () => after(SILENCE, () => own.abort()), take);
    } catch (error) {
      failure = error;
    }
    if (own !== connection) return;
    polls = once && !failure ? polls + 1 : 0;
    if (failure) trouble(failure.status ? failure.message : OUT_OF_TOUCH, failure.status);
    after(polls ? 1000 : PAUSES[Math.min(failures++, PAUSES.length - 1)], connect);
  }

  const whileFollowing = { signal: following.signal };
  document.addEventListener("visibilitychange", () => connect(), whileFollowing);
  addEventListener("online", () => connect(), whileFollowing);
  addEventListener("pageshow", (event) => event.persisted && connect(), whileFollowing);
  addEventListener("pagehide", letGo, whileFollowing);
  connect();
  return () => {
    following.abort();
    letGo();
  };
}
