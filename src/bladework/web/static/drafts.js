// Has the server keep the builder's draft, and says so plainly when it cannot.

import { $, json, lazily, request } from "./page.js";

const RETRY = 2000;

async function keepEncounter(draft) {
  const kept = await json("/build/drafts", draft);
  history.replaceState(null, "", `/build?draft=${encodeURIComponent(kept.id)}`);
  return kept;
}

/** For the party, monster or evening whose page this is. */
export const keepFile = async ({ stamp, encounter }) =>
  (await request(`/api${location.pathname}`, { stamp, contents: encounter }, "PUT")).json();

/**
 * Gives the function to call after each change. `current` gives the draft as it now stands.
 * `saved` is called once the server has all of it.
 */
export function keeper({ id, stamp }, current, keep = keepEncounter, saved = () => {}) {
  let unsaved = false;

  function tell(words, failed = false) {
    $("#kept").textContent = words;
    $("#kept").classList.toggle("error", failed);
  }

  const save = lazily(0, async (outdated) => {
    try {
      ({ id, stamp } = await keep({ id, stamp, encounter: current() }));
    } catch (error) {
      if (error.status === 409) {
        unsaved = false;
        return tell(`Not saved. ${error.message}`, true);
      }
      tell(`Not saved, so keep this page open. ${error.status ? error.message : "Is Bladework still running?"}`, true);
      setTimeout(() => outdated() || save(), RETRY);
      return;
    }
    unsaved = outdated();
    if (unsaved) return;
    tell("Saved. It is listed on the home page.");
    saved();
  });

  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

  return () => {
    unsaved = true;
    if (!$("#kept").matches(".error")) tell("Saving…");
    save();
  };
}
