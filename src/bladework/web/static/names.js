// Suggests the fighters that a box may name: allies for a leader, and foes for the one that is preferred.

import { slug } from "./editor.js";
import { $, on } from "./page.js";

/** `everyone` gives the name and side of each fighter. */
export function suggestFighters(editor, everyone) {
  const fill = (input) => {
    const path = JSON.parse(input.dataset.path);
    const { side } = editor.get(path.slice(0, path[0] === "fighters" ? 2 : 1));
    const fits = (each) => (slug(each.side) === slug(side)) === (path.at(-1) === "leader");
    const names = new Set(everyone().filter(fits).map((each) => each.name));
    $("#names-fighter", editor.root).replaceChildren(...[...names].filter(Boolean).map((name) => new Option(name)));
  };
  on("focusin", "[list=names-fighter]", fill, editor.root);
}

/** A fighter's name in the builder, which a creature lends to one that has none. */
export const nameAt = (draft, at) => draft.fighters[at].name ?? document.getElementById(`fighters/${at}/name`)?.placeholder;
