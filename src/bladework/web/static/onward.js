// Starting an evening's next fight, and what the end of a fight says of its party and its evening.

import { $, $$, html, json, on } from "./page.js";

export async function startNext(url) {
  const view = await json(url, { paused: true, tentative: true });
  location.assign(`/fights/${encodeURIComponent(view.id)}`);
}

on("click", "[data-next]", async (button) => {
  button.disabled = true;
  await startNext(button.dataset.next).finally(() => (button.disabled = false));
});

customElements.define(
  "fight-onward",
  class extends HTMLElement {
    async connectedCallback() {
      this.innerHTML = await html(`/fights/${encodeURIComponent(this.dataset.fight)}/onward`).catch(() => "");
      // The evening knows what comes next, so no new encounter need be built.
      if ($("[data-next]", this)) for (const link of $$('[href^="/build?after="]', this.parentElement ?? this)) link.hidden = true;
    }
  },
);
