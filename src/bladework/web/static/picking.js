// Tells a deliberate pick or click in a form from the keys and clicks that only pass over it.

import { on } from "./page.js";

/** A closed list changes at every arrow or letter, so what the keys reach waits for Enter or its Add button. */
export function onPick(root, pick, lists = "[data-offers]") {
  let browsing = false;
  const listen = (type, selector, handler) => on(type, selector, handler, root);
  listen("keydown", lists, (select, event) => {
    if (event.key === "Enter" && select.value) {
      event.preventDefault();
      return pick(select);
    }
    browsing = true;
    setTimeout(() => (browsing = false));
  });
  listen("keyup", lists, () => (browsing = false));
  listen("change", lists, (select) => {
    select.nextElementSibling.hidden = !(browsing && select.value);
    if (select.value && !browsing) pick(select);
  });
  listen("click", `${lists} + button`, (button) => pick(button.previousElementSibling));
}

/** After a click that redraws the form, the second half of a double click would land on whatever moved there. */
export function ignoreSecondClicks(root) {
  let redrawn = false;
  const guard = (event) => {
    if (event.detail > 1 && redrawn) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      redrawn = Boolean(event.target.closest("button"));
    }
  };
  for (const type of ["mousedown", "click"]) root.addEventListener(type, guard, { capture: true });
}
