// The Undo and Redo buttons of a page that has an editor, and their keys.

import { $, on } from "./page.js";

export function showUndo(editor) {
  $("#undo").disabled = !editor.canUndo;
  $("#redo").disabled = !editor.canRedo;
}

export function offerUndo(editor) {
  on("click", "#undo", () => editor.undo());
  on("click", "#redo", () => editor.redo());

  document.addEventListener("keydown", (event) => {
    // A box that is no part of the draft keeps the browser's own undo.
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if ($("dialog[open]") || event.target.matches("input:not([data-path], [type=file])")) return;
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
    if (letter !== "z" && letter !== "y") return;
    event.preventDefault();
    $(letter === "y" || event.shiftKey ? "#redo" : "#undo").click();
  });
}
