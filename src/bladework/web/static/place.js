// Keeps the GM's place on the page through a drawing that someone else has caused.

import { $, $$ } from "./page.js";

const FOCUSABLE = "#screen :is(a, button, summary, [tabindex])";

/** Most buttons have no id, so one is known by what it does and what it lies in. */
const likeness = (control) => JSON.stringify([control.tagName, control.dataset, control.name, control.closest("[id]").id]);

/** The function returned puts all back. What belongs to the question comes back only if that is the `same`. */
export function keepPlace() {
  const focused = document.activeElement.matches(FOCUSABLE) && document.activeElement;
  const [like, inStage] = focused ? [likeness(focused), focused.closest(".stage")] : [];
  const menuOpen = $("#more").matches(":popover-open");
  const { scrollTop, scrollHeight, clientHeight } = $("#log");
  const readingBack = scrollHeight - scrollTop - clientHeight > 40;
  const scrolls = [".options, .rolling", "#roster"].map((selector) => [selector, $(selector)?.scrollTop]);
  const ordering = Boolean($(".ordering"));
  const refusals = $$(".stage .error[id]").map((each) => [each.id, each.textContent]);

  return (same) => {
    if (menuOpen) $("#more").showPopover();
    if (readingBack) $("#log").scrollTop = scrollTop;
    if (same) {
      for (const [selector, top] of scrolls) $(selector)?.scrollTo({ top });
      if (ordering) $("#ordering")?.click();
    }
    for (const [id, words] of refusals) if (same || id === "line-refusal") $(`#${id}`)?.append(words);
    if (focused && (same || !inStage)) $$(FOCUSABLE).find((each) => likeness(each) === like)?.focus({ preventScroll: true });
  };
}
