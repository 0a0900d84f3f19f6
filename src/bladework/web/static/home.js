import { fillSlots, html, json, on, onFile, readFile, request, startFight } from "./page.js";

const refresh = async () => fillSlots(await html("/"));

on("click", "[data-example]", async (button) => {
  button.disabled = true;
  await startFight({ example: button.dataset.example }).finally(() => (button.disabled = false));
});

on("click", "[data-discard]", async ({ dataset }) => {
  if (!confirm(`Discard “${dataset.title}”? Its file moves to the folder “discarded”.`)) return;
  await request(dataset.discard, undefined, "DELETE");
  await refresh();
});

on("click", "[data-rename]", async ({ dataset }) => {
  const title = prompt("A new title for this fight. The players see it too.", dataset.title);
  if (title === null || title === dataset.title) return;
  await request(dataset.rename, { title }, "PATCH");
  await refresh();
});

// Back may bring up this page as it was before the fight.
addEventListener("pageshow", (event) => event.persisted && refresh());

async function isExportedFight(file) {
  try {
    return "format" in JSON.parse(await file.text());
  } catch {
    return false;
  }
}

onFile("#open", async (file) => {
  if (await isExportedFight(file)) {
    const view = await json("/api/imports", file);
    return location.assign(`/fights/${encodeURIComponent(view.id)}`);
  }
  const { contents, warning } = await readFile("/api/encounters/parse", file);
  const { draft } = await json("/build/form", contents);
  const { id } = await json("/build/drafts", { encounter: draft });
  sessionStorage.setItem(`as-read/${id}`, warning);
  location.assign(`/build?draft=${encodeURIComponent(id)}`);
});
