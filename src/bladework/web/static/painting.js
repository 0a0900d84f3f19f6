// Painting the builder's map, and placing fighters on it. Each stroke is one change to the draft, and the server
// draws what comes of it.

import { $, $$, bookmark, html, lazily, on } from "./page.js";
import { UNIT, box, isOn, line, outline, squareAt, squareName } from "./squares.js";

const FACINGS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Gives what to call when the editor has `changed` and `drawn`. */
export function painter(editor) {
  /** A mark, or the number of a fighter in the draft, or nothing. */
  let tool;
  let cursor = [0, 0];
  let zoomed = false;
  let scrolled = [0, 0];
  /** The rows as they now stand, which may be ahead of the drawing. */
  let rows = [];
  /** The squares that have been painted since the drawing was made. */
  let wet = [];
  let drag;
  /** The draft that the drawing is of. */
  let shown;

  const svg = () => $("#plan");
  const isMark = () => typeof tool === "string";
  const isFighter = () => typeof tool === "number" && tool < editor.draft.fighters.length;
  const toolButton = (each) => $(`[data-tool="${CSS.escape(each)}"]`);
  const isKnownMark = (key) => !/\d/.test(key) && toolButton(key);

  function tokenAt([x, y]) {
    return $$("[data-owner]", svg()).findLast(({ dataset }) => {
      const [left, top, size] = JSON.parse(dataset.box);
      return x >= left && x < left + size && y >= top && y < top + size;
    });
  }

  // Showing

  function show() {
    const canvas = $("#canvas");
    if (!canvas) return;
    cursor = [Math.min(cursor[0], rows[0].length - 1), Math.min(cursor[1], rows.length - 1)];
    for (const button of $$("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === String(tool));
    for (const token of $$("[data-owner]", svg())) token.classList.toggle("picked", Number(token.dataset.owner) === tool);
    canvas.classList.toggle("painting", isMark());
    canvas.classList.toggle("zoomed", zoomed);
    canvas.style.setProperty("--columns", svg().dataset.width);
    canvas.style.setProperty("--rows", svg().dataset.height);
    $("#map-zoom").setAttribute("aria-pressed", zoomed);
    $("#map-turn").disabled = !isFighter();
    $("#map-undo").disabled = !editor.canUndo;
    $(".stroke", svg()).setAttribute("d", outline([...wet, ...(drag?.squares ?? [])]));
    $(".cursor", svg()).setAttribute("transform", `translate(${cursor[0] * UNIT} ${cursor[1] * UNIT})`);
  }

  function tell() {
    const ground = toolButton(rows[cursor[1]][cursor[0]])?.lastChild.textContent ?? "Unknown";
    const who = tokenAt(cursor)?.querySelector("title").textContent;
    $("#map-status").textContent = [`${squareName(cursor)}: ${ground.trim().toLowerCase()}`, who].filter(Boolean).join(", ");
  }

  function drawn() {
    if (!svg()) return;
    [rows, wet, shown] = [JSON.parse(svg().dataset.rows), [], JSON.stringify(editor.draft)];
    for (const [id, count] of [["#map-columns", rows[0].length], ["#map-rows", rows.length]]) {
      if ($(id) !== document.activeElement || !$(id).value) $(id).value = count;
    }
    show();
    $("#canvas").scrollTo(...scrolled);
    $("#canvas").onscroll = ({ target }) => (scrolled = [target.scrollLeft, target.scrollTop]);
    if ($("#map-status").textContent || $("#canvas") === document.activeElement) tell();
  }

  const redraw = lazily(0, async () => {
    await editor.settled();
    const sent = JSON.stringify(editor.draft);
    // A finger's events stop if what it is on is replaced, so the end of a drag asks again.
    if (!svg() || sent === shown || drag) return;
    // The check tells of a table that does not answer.
    const markup = await html("/build/map", editor.draft).catch(() => "");
    if (!markup || drag || !svg() || sent !== JSON.stringify(editor.draft)) return;
    const template = Object.assign(document.createElement("template"), { innerHTML: markup });
    const [drawing, chips] = template.content.children;
    const restore = bookmark($("#map-form"));
    $("#canvas").replaceChildren(...drawing.children);
    $("#map-fighters").replaceChildren(...chips.children);
    drawn();
    restore();
  });

  // Changing

  function setRows(lines) {
    if (lines.join("\n") === rows.join("\n")) return;
    rows = lines;
    editor.set(["map", "rows"], `${rows.join("\n")}\n`);
  }

  function paint(squares, mark) {
    const grid = rows.map((row) => [...row]);
    const changed = squares.filter(([x, y]) => grid[y][x] !== mark);
    for (const [x, y] of changed) grid[y][x] = mark;
    wet = wet.concat(changed);
    setRows(grid.map((row) => row.join("")));
  }

  function resize(width, height) {
    setRows(Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, ".").slice(0, width)));
  }

  const place = (square) => editor.set(["fighters", tool, "at"], squareName(square));

  /** An eighth of a turn clockwise, from the way that it is drawn. */
  function turn() {
    if (!isFighter()) return;
    const drawnAt = $(`[data-owner="${tool}"] .facing`, svg())?.transform.baseVal[0].angle ?? 0;
    const written = FACINGS.indexOf(editor.get(["fighters", tool, "facing"]));
    editor.set(["fighters", tool, "facing"], FACINGS[((written < 0 ? drawnAt / 45 : written) + 1) % FACINGS.length]);
  }

  /** What a click, a tap or Enter does on a square. */
  function use(square) {
    const owner = Number(tokenAt(square)?.dataset.owner ?? NaN);
    if (isMark()) paint([square], tool);
    else if (owner >= 0) tool = owner;
    else if (isFighter()) place(square);
  }

  // The pointer

  on("pointerdown", "#plan", (map, event) => {
    const start = squareAt(map, event);
    // A second finger is for scrolling.
    drag = undefined;
    if (event.button || !event.isPrimary || !isOn(map, start)) return show();
    const token = isMark() ? undefined : tokenAt(start);
    if (token) tool = Number(token.dataset.owner);
    drag = { start, last: start, token, squares: isMark() ? [start] : [] };
    cursor = start;
    map.setPointerCapture(event.pointerId);
    show();
  });

  on("pointermove", "#plan", (map, event) => {
    const square = squareAt(map, event);
    if (!event.isPrimary || !isOn(map, square) || String(square) === String(cursor)) return;
    cursor = square;
    if (drag && isMark()) drag.squares = event.shiftKey ? box(drag.start, square) : [...drag.squares, ...line(drag.last, square)];
    if (drag?.token) {
      const [left, top, size] = JSON.parse(drag.token.dataset.box);
      drag.to = [Math.max(0, left + square[0] - drag.start[0]), Math.max(0, top + square[1] - drag.start[1])];
      drag.token.setAttribute("transform", `translate(${drag.to.map((each) => (each + size / 2) * UNIT)})`);
    }
    if (drag) drag.last = square;
    show();
    tell();
  });

  function endDrag(finished) {
    const { squares, token, to, last } = drag ?? {};
    drag = undefined;
    if (finished && squares?.length) paint(squares, tool);
    else if (finished && to) place(to);
    else if (finished && last && !token) use(last);
    // The token may have been dragged where it does not stay.
    if (to) shown = undefined;
    show();
    redraw();
  }

  on("pointerup", "#plan", () => endDrag(true));
  on("pointercancel", "#plan", () => endDrag(false));
  // A finger on a token drags it, and elsewhere scrolls the page.
  editor.root.addEventListener("touchmove", (event) => drag?.token && event.preventDefault(), { passive: false });

  // Keys and buttons

  on("keydown", "#canvas", (_, event) => {
    const { key, shiftKey } = event;
    if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) return;
    if (key in ARROWS) {
      const [from, to] = [cursor, cursor.map((each, axis) => each + ARROWS[key][axis])];
      if (isOn(svg(), to)) cursor = to;
      if (shiftKey && isMark()) paint([from, cursor], tool);
    } else if (key === "Enter" || key === " ") use(cursor);
    else if (key === "Escape") tool = undefined;
    else if (key.toLowerCase() === "r") turn();
    else if (isKnownMark(key)) paint([cursor], (tool = key));
    else return;
    event.preventDefault();
    show();
    tell();
    $(".cursor", svg()).scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  on("click", "[data-tool]", ({ dataset }, event) => {
    const picked = isKnownMark(dataset.tool) ? dataset.tool : Number(dataset.tool);
    tool = picked === tool ? undefined : picked;
    const token = isFighter() && $(`[data-owner="${tool}"]`, svg());
    if (token) cursor = JSON.parse(token.dataset.box).slice(0, 2);
    show();
    // By keyboard, the map may be many buttons away.
    if (!event.detail && tool !== undefined) $("#canvas").focus();
  });

  on("change", ".map-size [type=number]", () => {
    const boxes = $$(".map-size [type=number]");
    if (boxes.every((each) => each.value && each.reportValidity())) resize(...boxes.map((each) => each.valueAsNumber));
  });
  on("click", "#map-turn", turn);
  on("click", "#map-undo", () => editor.undo());
  on("click", "#map-zoom", () => {
    zoomed = !zoomed;
    show();
  });

  return {
    drawn,
    changed() {
      show();
      redraw();
    },
  };
}
