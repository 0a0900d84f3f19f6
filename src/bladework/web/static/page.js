// What every page needs: requests, messages, and swapping in parts that the server has drawn.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

// The GM's key is in a cookie by now. In the address it would show on a shared screen, and go stale at a restart.
const address = new URL(location);
if (address.searchParams.has("key") && !address.pathname.startsWith("/players")) {
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}

export class Refused extends Error {
  constructor(message, status) {
    super(message[0].toUpperCase() + message.slice(1));
    this.status = status;
  }
}

const NOT_ANSWERING = "the table is not answering. Is Bladework still running? Nothing is lost.";

/** Why a request failed. A reply that is not the table's own is a proxy's, which could not reach it. */
export async function refusal(response) {
  const { error } = await response.json().catch(() => ({}));
  if (typeof error === "string") return new Refused(error, response.status);
  return response.status === 413 ? new Refused("that is too large for the proxy.", 413) : new Refused(NOT_ANSWERING, 0);
}

/** A GET, or a POST of a file or of JSON. It throws `Refused`, with words for a person. */
export async function request(url, body, method = body === undefined ? "GET" : "POST") {
  const json = body !== undefined && !(body instanceof Blob);
  const headers = json ? { "content-type": "application/json" } : {};
  const response = await fetch(url, { method, headers, body: json ? JSON.stringify(body) : body }).catch(() => {
    throw new Refused(NOT_ANSWERING, 0);
  });
  if (!response.ok) throw await refusal(response);
  return response;
}

export const html = async (url, body) => (await request(url, body)).text();
export const json = async (url, body) => (await request(url, body)).json();

/** Has the server read a file. Gives what it holds, and any warnings on how it was read. */
export async function readFile(url, file) {
  const response = await request(url, file);
  const warnings = JSON.parse(response.headers.get("bladework-warnings"));
  return { contents: await response.json(), warning: warnings.length ? `${file.name}: ${warnings.join(" ")}` : "" };
}

/** Save the file that a request brings, under the name that the server gives it. */
export async function download(requested) {
  const response = await requested;
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
}

let fading;
let toasted = 0;

export function toast(message) {
  const box = $("#toast");
  // One failure can have two things to say.
  const earlier = Date.now() - toasted < 100 ? `${box.textContent} ` : "";
  box.textContent = earlier + message;
  toasted = Date.now();
  // Shown afresh, so that it lies over any dialog.
  box.togglePopover(false);
  box.togglePopover(true);
  clearTimeout(fading);
  fading = setTimeout(() => box.togglePopover(false), 4000 + 50 * box.textContent.length);
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refused)) return;
  event.preventDefault();
  toast(event.reason.message);
});

/** Handle an event on whatever matches a selector, now or after any redraw. */
export function on(type, selector, handler, root = document) {
  root.addEventListener(type, (event) => {
    const element = event.target.closest(selector);
    if (element) handler(element, event);
  });
}

/** Hand over the file picked in an input, which is emptied so that a mended file can be picked again. */
export function onFile(selector, handler) {
  on("change", selector, (input) => {
    const [file] = input.files;
    input.value = "";
    if (file) handler(file);
  });
}

/** What has been filled in, by name. `changes.attack` is a key within a key. */
export function valuesOf(form) {
  const given = $$("input, select", form).filter((input) => input.value.trim());
  const value = (input) => ({ checkbox: input.checked, number: input.valueAsNumber })[input.type] ?? input.value;
  const values = {};
  for (const input of given) {
    const [key, part] = input.name.split(".");
    values[key] = part ? { ...values[key], [part]: value(input) } : value(input);
  }
  return values;
}

/** Note what is open, scrolled and focused. The function returned restores it after a redraw. */
export function bookmark(root) {
  const focused = root.contains(document.activeElement) ? document.activeElement.id : "";
  const folds = new Map($$("details[id]", root).map((each) => [each.id, each.open]));
  const scrolls = new Map($$("[data-scroll]", root).map((each) => [each.id, [each.scrollLeft, each.scrollTop]]));
  return () => {
    for (const each of $$("details[id]", root)) each.open = folds.get(each.id) ?? each.open;
    for (const each of $$("[data-scroll]", root)) each.scrollTo(...(scrolls.get(each.id) ?? [0, 0]));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  };
}

/** Two drawings of one box agree on what their forms do (`data-act`) and on what they or their forms are `data-about`. */
const boxKey = ({ form, name, dataset }) => JSON.stringify([form.dataset.act, dataset.about ?? form.dataset.about, name]);
const isEdited = (input) => input.value !== input.defaultValue || input.checked !== input.defaultChecked;

/** Draw afresh, but keep each box that is being typed in, with its text and its cursor. */
export function redraw(root, markup) {
  const restore = bookmark(root);
  const focused = document.activeElement;
  const inUse = $$("form input", root).filter((input) => input === focused || isEdited(input));
  const kept = new Map(inUse.map((input) => [boxKey(input), input]));
  root.innerHTML = markup;
  for (const fresh of $$("form input", root)) {
    const old = kept.get(boxKey(fresh));
    if (!old) continue;
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
    fresh.replaceWith(old);
  }
  restore();
  if (root.contains(focused)) focused.focus({ preventScroll: true });
}

/** Put each part of the markup in place of the element with the same `data-slot`. */
export function fillSlots(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  const slots = new Map($$("[data-slot]").map((each) => [each.dataset.slot, each]));
  const restore = bookmark(document.body);
  for (const part of $$("[data-slot]", template.content)) slots.get(part.dataset.slot)?.replaceWith(part);
  restore();
}

/**
 * Makes slow work safe to ask for often: it starts after a lull, and never runs twice at once.
 * The work is given a function that tells whether it has been asked for again since it started.
 */
export function lazily(lull, work) {
  let asked = 0;
  let queue = Promise.resolve();
  return () => {
    const turn = ++asked;
    const outdated = () => turn !== asked;
    setTimeout(() => {
      const run = queue.then(() => outdated() || work(outdated));
      queue = run.catch(() => {});
      run.then();
    }, lull);
  };
}

export async function startFight(source) {
  const view = await json("/api/fights", { ...source, paused: true, tentative: true });
  location.assign(`/fights/${encodeURIComponent(view.id)}`);
}
