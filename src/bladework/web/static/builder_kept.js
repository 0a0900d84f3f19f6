// The builder's dealings with kept parties and monsters.

import { $, json, on, request, toast } from "./page.js";
import { onPick } from "./picking.js";

export function offerKept(editor) {
  /** Has the server make another draft of this one. */
  async function remake(url, keys) {
    await editor.settled();
    const draft = await json(url, { encounter: editor.draft, ...keys });
    await editor.reshape(() => (editor.draft = draft));
  }

  on("click", "#keep-party", async () => {
    const first = $("#form .sheet.party input");
    const name = first?.value || first?.placeholder;
    await remake("/build/keep", { title: name ? `${name}’s party`.slice(-100) : "" });
    toast("The party is kept, and is listed on the home page. From now on it remembers its wounds.");
  });

  on("click", "[data-keep]", async ({ dataset }) => {
    await remake("/build/keep", { fighter: Number(dataset.keep) });
    toast("It is kept among your monsters, and every encounter of this game offers it.");
  });

  onPick(editor.root, (select) => remake("/build/party", JSON.parse(select.value)), "[data-parties]");

  on("click", "[data-dismiss]", ({ dataset }) =>
    editor.reshape(() => (editor.draft.fighters = editor.draft.fighters.filter((each) => each.from !== dataset.dismiss))),
  );

  on("click", "[data-unchange]", ({ dataset }) => {
    const [path, keys] = JSON.parse(dataset.unchange);
    return editor.reshape(() => keys.forEach((key) => editor.put([...path, key], undefined)));
  });

  // A kept sheet may have been edited while this page was out of sight.
  const catchUp = () => document.hidden || !$("#form .loan") || editor.open();
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("pageshow", (event) => event.persisted && catchUp());

  // A link alone must change nothing, and a reload must not rest the party twice.
  const resting = JSON.parse($("#form").dataset.resting);
  if (!resting.length) return;
  history.replaceState(null, "", location.href.replace(/&rest=\w+/, ""));
  if (!confirm("Rest the party? You can take that back on its page.")) return;
  Promise.all(resting.map((id) => request(`/api/parties/${encodeURIComponent(id)}/rest`, {}))).then(() => editor.open());
}
