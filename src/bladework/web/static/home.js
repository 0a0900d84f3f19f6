import { $, Refused, download, fillSlots, html, json, on, onFile, readFile, request, startFight, toast } from "./page.js";
import "./onward.js";

const refresh = async () => fillSlots(await html("/"));

on("click", "[data-example]", async (button) => {
  button.disabled = true;
  await startFight({ example: button.dataset.example }).finally(() => (button.disabled = false));
});

on("click", "[data-discard]", async ({ dataset }) => {
  if (!confirm(`Discard “${dataset.title}”? Its file moves to the folder “discarded”. ${dataset.note ?? ""}`.trim())) return;
  const response = await request(dataset.discard, undefined, "DELETE");
  const copied = response.status === 200 ? (await response.json()).copied_into : [];
  await refresh();
  if (copied.length) toast(`These now have a copy of their own: ${copied.join(", ")}.`);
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

on("click", "[data-rest]", async ({ dataset }) => {
  await request(dataset.rest, {});
  await refresh();
  toast(`${dataset.title} has rested. You can take that back on its page.`);
});

on("click", "[data-new]", ({ dataset }) => $(`#new-${dataset.new}`).showModal());

on("submit", "[data-makes]", async (form, event) => {
  event.preventDefault();
  const { id } = await json(form.dataset.makes, Object.fromEntries(new FormData(form)));
  form.closest("dialog").close();
  location.assign(`${form.dataset.makes.replace("/api", "")}/${encodeURIComponent(id)}`);
});

async function restore(file) {
  const most = Number($("#restore").dataset.most);
  if (file.size > most) throw new Refused(`${file.name} passes the limit of ${most / 1e9} GB on a backup.`);
  $("#restored").textContent = `Restoring ${file.name}…`;
  const { message } = await json("/api/restore", file).finally(() => ($("#restored").textContent = ""));
  await refresh();
  $("#restored").textContent = `${file.name}: ${message}`;
  $("#restored").scrollIntoView({ block: "center" });
}

onFile("#restore", restore);

on("click", "#back-up", async (button) => {
  button.disabled = true;
  await download(request("/api/backup")).finally(() => (button.disabled = false));
});

onFile("#open", async (file) => {
  if (/\.zip$/i.test(file.name)) return restore(file);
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
