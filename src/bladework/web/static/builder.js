import { offerKept } from "./builder_kept.js";
import { offerMaps } from "./builder_map.js";
import { keeper } from "./drafts.js";
import { Editor, keyFor, slug } from "./editor.js";
import { offerImprove } from "./improve.js";
import { nameAt, suggestFighters } from "./names.js";
import { $, Refused, download, fillSlots, html, lazily, on, onFile, readFile, request, startFight, toast } from "./page.js";
import { painter } from "./painting.js";
import { checker } from "./checking.js";
import { joining, keepParty, partyOf, showSides, sidesOf } from "./sides.js";
import { offerStudy } from "./study.js";
import { offerUndo, showUndo } from "./undoing.js";

const RETRY = 2000;
const MOST_LISTED = 5;

const opening = JSON.parse($("#form").dataset.opening);
const save = keeper(opening, () => editor.draft);

const editor = new Editor($("#form"), "/build/form", opening.encounter, {
  completed: (path, value) =>
    path[0] === "fighters" && path.length === 2 ? { name: value.name, side: joining(editor.draft), ...value } : value,
  edited: (before, path) => keepParty(before, editor.draft, path),
  changed() {
    save();
    showUndo(editor);
    map.changed();
    check();
  },
  drawn() {
    map.drawn();
    check();
  },
});

const map = painter(editor);
offerMaps(editor, opening.id);

suggestFighters(editor, () => editor.draft.fighters.map(({ side }, at) => ({ name: nameAt(editor.draft, at), side })));

// Mistakes and the forecast

let checked;

function check() {
  showSides(editor.draft);
  $("#forecast").ariaBusy = true;
  checks.ask();
}

function noForecast(error) {
  $("#no-forecast").textContent = error.status ? error.message : "Bladework is not answering. Trying again…";
}

const forecast = lazily(300, async (outdated) => {
  // A draft that has changed since its check may be unfit to fight, and has another check coming.
  if (JSON.stringify(editor.draft) !== checked) return;
  const part = await html("/build/forecast", editor.draft).catch((error) => {
    if (outdated()) return;
    noForecast(error);
    if (error.status !== 400) setTimeout(() => outdated() || forecast(), RETRY);
  });
  if (outdated() || !part) return;
  fillSlots(part);
  $("#no-forecast").textContent = "";
  $("#forecast").ariaBusy = false;
});

function linkTo(mistake) {
  const link = Object.assign(document.createElement("button"), { textContent: mistake.dataset.words });
  link.addEventListener("click", () => checks.goTo(document.getElementById(mistake.id) ?? mistake));
  return link;
}

const checks = checker(editor, "/build/check", {
  failed: noForecast,
  checked(mistakes) {
    const more = mistakes.length > MOST_LISTED ? [`And ${mistakes.length - MOST_LISTED} more.`] : [];
    $("#mistakes").replaceChildren(...mistakes.slice(0, MOST_LISTED).map(linkTo), ...more);
    $("#no-forecast").textContent = "";
    $("#forecast").hidden = mistakes.length > 0;
    checked = mistakes.length ? undefined : JSON.stringify(editor.draft);
    forecast();
  },
});

// Files

const stem = (name) => slug(String(name).replace(/^.*[\\/]|\.\w+$/g, ""));

/** An opened encounter may name this file under `key`, and is no longer waiting for it. Gives whether it did. */
function arrived(key, file) {
  const named = [editor.draft[key] ?? []].flat();
  const awaited = named.filter((name) => stem(name) !== stem(file.name));
  editor.put([key], awaited.length ? awaited : undefined);
  return awaited.length < named.length;
}

/** A spreadsheet or a file of fighters, as the keys of an encounter. */
async function rosterIn(file) {
  const { system, rules = {} } = editor.draft;
  if (!/\.(toml|json)$/i.test(file.name)) {
    const query = new URLSearchParams({ side: joining(editor.draft), rules: JSON.stringify(rules) });
    const { contents, warning } = await readFile(`/api/games/${system}/roster?${query}`, file);
    return { fighters: contents, warning };
  }
  const { contents, warning } = await readFile("/api/encounters/parse", file);
  const { fighters = [], system: game = system } = contents;
  if (slug(game) !== slug(system)) throw new Refused(`these fighters are for ${game}, not ${system}.`);
  if (!Array.isArray(fighters) || !(fighters.length || contents.roster)) throw new Refused(`there are no fighters in ${file.name}.`);
  const sided = (each) => (keyFor(each, "side") || !isTable(each) ? each : { ...each, side: joining(editor.draft) });
  const party = contents.party ?? sidesOf({ fighters }).find((side) => slug(side) === "party");
  return { ...contents, fighters: fighters.map(sided), party, warning };
}

onFile("#roster", async (file) => {
  const { fighters, warning, ...keys } = await rosterIn(file);
  await editor.reshape(() => {
    const { draft } = editor;
    // Squares belong to the file's own map, and positions to an encounter that has none.
    const stale = ["id", "away", ...(keys.map ? ["at", "facing"] : []), ...(draft.map ? ["position"] : [])];
    for (const each of fighters.filter(isTable)) for (const key of stale) delete each[keyFor(each, key)];
    draft.fighters.push(...fighters);
    arrived("roster", file);
    if (keys.rules) draft.rules = merged(keys.rules, draft.rules);
    if (keys.party) draft.party ??= keys.party;
    for (const key of ["sides", "roster", "house_rules"]) {
      if (keys[key]) draft[key] = [draft[key] ?? [], keys[key]].flat();
    }
  });
  const sides = sidesOf({ fighters }).map((side) => (slug(side) === slug(partyOf(editor.draft)) ? `${side} (the party)` : side));
  toast(`Added from ${file.name}: ${fighters.length} ${fighters.length === 1 ? "row" : "rows"}, to ${sides.join(" and ")}.`);
  $("#left-out").textContent = warning;
});

const isTable = (value) => value?.constructor === Object;

function merged(under, over) {
  if (!isTable(under) || !isTable(over)) return over ?? under;
  const both = { ...under };
  for (const [name, value] of Object.entries(over)) {
    const key = keyFor(under, name) ?? name;
    both[key] = merged(under[key], value);
  }
  return both;
}

onFile("#rules-file", async (file) => {
  const { contents, warning } = await readFile("/api/encounters/parse", file);
  const { rules } = contents;
  if (!rules) throw new Refused(`there are no house rules in ${file.name}.`);
  await editor.reshape(() => {
    const own = editor.draft.rules;
    // As in a file, an encounter's own rules win over the shared ones that it names.
    editor.put(["rules"], arrived("house_rules", file) ? merged(rules, own) : merged(own, rules));
  });
  $("#left-out").textContent = warning;
});

// Buttons and keys

offerUndo(editor);
on("focusout", "[list=sides]", () => showSides(editor.draft));

on("click", "#start", async (button) => {
  button.disabled = true;
  try {
    if (await checks.sound()) await startFight({ encounter: editor.draft });
  } finally {
    button.disabled = false;
  }
});

on("click", "#download", async () => {
  if (await checks.sound()) await download(request("/api/encounters/toml", editor.draft));
});

offerStudy(editor, checks.sound);
offerImprove(editor, checks.sound);
offerKept(editor);

$("#as-read").textContent = sessionStorage.getItem(`as-read/${opening.id}`);
editor.open();
