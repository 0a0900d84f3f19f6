// Has the server check a form's draft, and shows each mistake at its field.

import { unfold } from "./editor.js";
import { $, $$, html, lazily, toast } from "./page.js";

const RETRY = 2000;
const CONTROLS = "input, select, textarea, button";

const placeOf = (root, path) => $(`[data-at="${CSS.escape(path)}"]`, root);
const controlIn = (place) => (place.matches(CONTROLS) ? place : $(CONTROLS, place));

/** A message goes under the whole line of fields, so that it moves none of them. */
function endOfLine(place) {
  const { bottom } = place.getBoundingClientRect();
  let last = place;
  for (let next; (next = last.nextElementSibling); last = next) {
    if (!next.matches(".mistake") && next.getBoundingClientRect().top >= bottom) break;
  }
  return last;
}

function mark(root, messages) {
  const shown = new Set($$(".mistake", root).map((each) => each.dataset.about));
  for (const each of $$(".mistake", root)) each.remove();
  for (const each of $$("[data-marked]", root)) delete each.dataset.marked;
  for (const each of $$("[aria-invalid]", root)) {
    each.removeAttribute("aria-invalid");
    each.removeAttribute("aria-describedby");
  }
  for (const message of messages) {
    const place = placeOf(root, message.dataset.about) ?? $("[data-at]", root);
    // A fold that has been closed over a mistake is left closed.
    if (!shown.has(message.dataset.about)) unfold(place);
    if (place.matches(".sheet, .change, .house")) {
      place.firstElementChild.after(message);
      continue;
    }
    if (place.dataset.marked !== "error") place.dataset.marked = message.matches(".error") ? "error" : "notice";
    if (place.matches("label, input")) {
      controlIn(place).setAttribute("aria-invalid", "true");
      controlIn(place).setAttribute("aria-describedby", message.id);
    }
    endOfLine(place).after(message);
  }
}

function show(root, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  const parts = template.content;
  $$(".remark", root).forEach((line, at) => line.replaceChildren($(`[data-figures="${at}"]`, parts) ?? ""));
  for (const fresh of $$("[data-usual]", parts)) {
    const old = document.getElementById(fresh.id);
    if (!old || old.dataset.usual === fresh.dataset.usual) continue;
    const focused = old === document.activeElement;
    old.replaceWith(fresh);
    if (focused) fresh.focus();
  }
  for (const fresh of $$(".says, .adder", parts)) {
    const old = document.getElementById(fresh.id);
    if (old && old.innerHTML !== fresh.innerHTML) old.innerHTML = fresh.innerHTML;
  }
  const idle = new Set($$("[data-idle]", parts).map((each) => each.dataset.idle));
  for (const each of $$(".change [data-at]", root)) {
    each.hidden = idle.has(each.dataset.at) && !each.contains(document.activeElement);
  }
  mark(root, $$(".mistake", parts));
}

/**
 * `ask` asks for a check after a lull. `checked` then gets the messages of the mistakes that stop the fight,
 * or else `failed` gets the error, and it is asked again. `sound` checks at once, and leads to the first mistake.
 */
export function checker(editor, url, { checked = () => {}, failed = () => {} } = {}) {
  const blocking = () => $$(".mistake.error", editor.root);

  /** Gives whether the draft still stands as it was sent. If not, its change has asked for another check. */
  async function check() {
    const sent = JSON.stringify(editor.draft);
    const markup = await html(url, editor.draft);
    if (JSON.stringify(editor.draft) !== sent) return false;
    show(editor.root, markup);
    checked(blocking());
    return true;
  }

  const ask = lazily(200, (outdated) =>
    check().catch((error) => {
      failed(error);
      setTimeout(() => outdated() || !editor.root.isConnected || ask(), RETRY);
    }),
  );

  function goTo(message) {
    unfold(message);
    message.scrollIntoView({ block: "center" });
    const place = placeOf(editor.root, message.dataset.about);
    if (place) controlIn(place)?.focus({ preventScroll: true });
  }

  async function sound() {
    do await editor.settled();
    while (!(await check()));
    const [first] = blocking();
    if (!first) return true;
    goTo(first);
    toast(first.dataset.words);
    return false;
  }

  return { ask, sound, goTo };
}
