// The box in which a whole turn is typed as one line. It stays open, for the next line, until it is closed.

import { doubtsLine, focusAnswer } from "./board.js";
import { $, Refused, on } from "./page.js";

function close() {
  $("#screen").classList.remove("typing");
  focusAnswer();
}

export function offerLine(perform) {
  on("click", "[data-opens-line]", () => {
    $("#more").togglePopover(false);
    $("#screen").classList.add("typing");
    $("#line").focus();
  });
  on("click", "#close-line", close);
  on("keydown", "#line", (box, event) => event.key === "Escape" && close());

  on("submit", "#whole-turn", async (form, event) => {
    event.preventDefault();
    const text = $("#line").value.trim();
    // As in the terminal, an empty line takes the usual answer.
    if (!text) return $("button[data-first], .rolling .primary")?.click();
    try {
      if (doubtsLine(text)) throw new Refused("the question changed as you typed. If the line still holds, press Enter again.");
      await perform({ type: "line", text }, { form });
    } catch (error) {
      if (!(error instanceof Refused && $("#line"))) throw error;
      $("#line-refusal").textContent = error.message;
    }
  });
}
