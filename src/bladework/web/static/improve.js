// The builder's dialog that ranks what would improve one fighter.

import { $, json, on, request, toast } from "./page.js";

const POLL = 400;

/** A kept fighter stays kept, and only what differs is written into this encounter. */
function taken(entry, dataset) {
  const [now, was] = [JSON.parse(dataset.take), JSON.parse(dataset.was)];
  if (!entry.from) return now;
  const changed = Object.keys({ ...was, ...now }).filter((key) => JSON.stringify(now[key]) !== JSON.stringify(was[key]));
  return { ...entry, ...Object.fromEntries(changed.map((key) => [key, now[key] ?? "none"])) };
}

export function offerImprove(editor, isSound) {
  const dialog = $("#improve");
  let fighter;
  /** The address of the search that is running, if any. */
  let running;
  let turns = 0;

  function show({ actor, done, html }) {
    $("#improve-title").textContent = `What would help ${actor} most`;
    $("#improving").hidden = html !== null;
    $("#improving progress").value = done;
    $("#improved").innerHTML = html ?? "";
  }

  async function search(effort) {
    const turn = ++turns;
    let progress = await json("/build/improve", { encounter: editor.draft, fighter, effort });
    if (turn !== turns) return;
    running = `/build/improve/${progress.id}`;
    if (!dialog.open) dialog.showModal();
    while (turn === turns) {
      show(progress);
      if (progress.html !== null) return (running = undefined);
      await new Promise((resolve) => setTimeout(resolve, POLL));
      if (turn !== turns) return;
      progress = await json(running).catch((error) => {
        if (turn === turns) dialog.close();
        throw error;
      });
    }
  }

  const stop = () => running && request(`${running}/stop`, {}).catch(() => {});

  on("click", "[data-improve]", async (button) => {
    fighter = Number(button.dataset.improve);
    if (await isSound()) await search();
  });
  on("click", "[data-effort]", (button) => search(Number(button.dataset.effort)), dialog);
  on("click", "#stop-improving", stop);

  dialog.addEventListener("close", () => {
    turns++;
    stop();
    running = undefined;
  });

  on("click", "[data-take]", async (button) => {
    dialog.close();
    await editor.reshape(() => editor.put(["fighters", fighter], taken(editor.get(["fighters", fighter]), button.dataset)));
    toast(`Now with ${button.dataset.words}. Undo takes it back.`);
  });
}
