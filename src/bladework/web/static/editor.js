// Keeps a draft in step with its form. Only the edited value changes, so whatever a file holds survives.

import { $, $$, bookmark, json, on, toast } from "./page.js";
import { ignoreSecondClicks, onPick } from "./picking.js";

const MOST_STEPS = 200;

const parsed = (element, name) => JSON.parse(element.dataset[name] ?? "[]");
const isEmpty = (value) => Object.keys(value).length === 0;
const valueAt = (draft, path) => path.reduce((value, key) => value?.[key], draft);

/** The spelling under which the server compares names. */
export const slug = (name) => String(name ?? "").normalize("NFKC").trim().toLowerCase().replace(/[\s_-]+/g, "-");

/** The key under which a table holds a name, however either is spelled. */
export const keyFor = (table, name) => Object.keys(table ?? {}).find((key) => slug(key) === slug(name));

/** Opens every fold that the element is in. */
export function unfold(element) {
  for (let fold = element; (fold = fold?.closest("details")); fold = fold.parentElement) fold.open = true;
}

function typed(input) {
  if (input.type === "checkbox") return input.checked;
  const meant = input.selectedOptions?.[0]?.dataset.value;
  if (meant !== undefined) return JSON.parse(meant);
  const text = input.value.trim();
  if (!text) return undefined;
  return input.dataset.kind === "number" && /^[+-]?\d{1,9}$/.test(text) ? Number(text) : text;
}

export class Editor {
  /** A step is the draft on its far side, and the id of the field that it changed. */
  #undone = [];
  #done = [];
  /** All that is typed on one visit to a field is one step. */
  #typingIn = null;
  /** The draft as that visit found it. */
  #found;
  #queue = Promise.resolve();

  /**
   * `url` draws the form. `completed` may add to a value that is picked from it. After each edit, `edited` gets the
   * draft as it was and may amend the new one. `changed` is called after an edit or undo, and `drawn` after a redraw.
   */
  constructor(root, url, draft, hooks = {}) {
    const idle = () => {};
    Object.assign(this, { root, url, draft, completed: (_, value) => value, edited: idle, changed: idle, drawn: idle }, hooks);
    const listen = (type, selector, handler) => on(type, selector, handler, root);
    const place = ([path, value]) => this.reshape(() => this.#edit(path, this.completed(path, value)));
    listen("input", "[data-path]", (input) => this.#type(input));
    listen("change", "[data-redraws]", () => this.#inTurn(() => this.#draw()));
    listen("focusout", "[data-path]", () => (this.#typingIn = null));
    listen("click", "[data-put]", (button) => place(parsed(button, "put")));
    listen("click", "[data-drop]", (button) => this.reshape(() => this.#drop(button)));
    listen("click", "[data-copy]", (button) => this.reshape(() => this.#copy(parsed(button, "copy"))));
    listen("submit", "[data-named]", (form, event) => {
      event.preventDefault();
      this.#addNamed(form);
    });
    listen("input", "[data-named]", (form) => form.elements.called.setCustomValidity(""));
    onPick(root, (select) => place(JSON.parse(select.value)));
    ignoreSecondClicks(root);
  }

  get(path) {
    return valueAt(this.draft, path);
  }

  /** Set the value at a path, making its containers. `undefined` removes it. */
  put(path, value) {
    const [key, above] = [path.at(-1), path.slice(0, -1)];
    if (value !== undefined) {
      if (!this.get(above)) this.put(above, typeof key === "number" ? [] : {});
      this.get(above)[key] = value;
    } else if (Array.isArray(this.get(above))) {
      this.get(above).splice(key, 1);
      if (isEmpty(this.get(above)) && above.length > 1) this.put(above, undefined);
    } else {
      delete this.get(above)?.[key];
    }
  }

  /** Change one value as typing it would, in a step of its own. */
  set(path, value) {
    if (value === this.get(path)) return;
    this.#typingIn = null;
    this.#record(structuredClone(this.draft));
    this.#fill(path, value);
    this.changed();
  }

  /** The list of a creature or a base that this path leads into, as `[path, items]`. */
  #inherited(path) {
    const lists = $$("[data-inherits]", this.root).map((each) => parsed(each, "inherits"));
    return lists.find(([above]) => above.every((key, at) => key === path[at]));
  }

  /** A list that is given replaces the inherited one, so it starts as a copy of that. */
  #adopt(path) {
    const [above, items] = this.#inherited(path) ?? [];
    if (above && this.get(above) === undefined) this.put(above, items);
    return above;
  }

  /** As `put`, but an inherited list keeps its other items, and does not come back when it is emptied. */
  #edit(path, value) {
    const above = this.#adopt(path);
    this.put(path, value);
    if (above && this.get(above) === undefined) this.put(above, []);
  }

  #inputAt(path) {
    return $(`[data-path="${CSS.escape(JSON.stringify(path))}"]`, this.root);
  }

  #type(input) {
    const path = parsed(input, "path");
    if (input !== this.#typingIn || input.type === "checkbox") {
      this.#record(structuredClone(this.draft), input.id);
      this.#adopt(path);
      this.#found = structuredClone(this.draft);
    }
    this.#typingIn = input;
    const before = this.#found;
    this.put(path, typed(input));
    if (typed(input) !== valueAt(before, path)) this.#clear(input);
    else for (const figure of parsed(input, "clears")) this.#fill(figure, valueAt(before, figure));
    this.edited(before, path);
    this.changed();
  }

  #fill(path, value) {
    this.put(path, value);
    if (this.#inputAt(path)) this.#inputAt(path).value = value ?? "";
  }

  /** Figures that were written for a piece of equipment go when it does. */
  #clear(control) {
    const stale = parsed(control, "clears").filter((path) => this.get(path) !== undefined);
    const labels = stale.map((path) => this.#inputAt(path)?.labels[0].firstElementChild.textContent ?? path.at(-1));
    for (const path of stale) this.#fill(path, undefined);
    if (stale.length) toast(`Now worked out afresh: ${labels.join(", ")}.`);
  }

  #drop(button) {
    this.#clear(button);
    const { leaving } = button.dataset;
    this.#edit(parsed(button, "drop"), leaving && JSON.parse(leaving));
  }

  #copy(path) {
    const copy = structuredClone(this.get(path));
    // Two cannot start on one square.
    delete copy.at;
    this.get(path.slice(0, -1)).splice(path.at(-1) + 1, 0, copy);
  }

  /** A house rule that changes `base` or builds on it, or else an entry in a table or a list. */
  async #addNamed(form) {
    const [path, { base, called }] = [parsed(form, "named"), form.elements];
    const name = called.value.trim() || base?.value;
    if (!name) return called.focus();
    if (form.dataset.adds === "names") {
      return this.reshape(() => this.#edit([...path, this.get(this.#adopt(path) ?? path)?.length ?? 0], name));
    }
    const isNew = base && slug(name) !== slug(base.value);
    const key = keyFor(this.get(path), name);
    if (isNew && (key || $$("option", base).some((option) => slug(option.value) === slug(name)))) {
      called.setCustomValidity("That name is taken. To change its figures, pick it in the list and leave this empty.");
      return called.reportValidity();
    }
    // A power of the bestiary is no part of the rules until one is built on it.
    const isBuilt = base?.value && (isNew || "ours" in base.selectedOptions[0].dataset);
    const first = !base ? parsed(form, "first") : isBuilt ? { based_on: base.value } : {};
    if (!key || this.get([...path, key]) === "none") await this.reshape(() => this.put([...path, key ?? name], first));
    const entry = $(`[data-at="${CSS.escape(JSON.stringify([...path, key ?? name]))}"]`, this.root);
    if (entry) ($("[data-path]", entry) ?? $("button", entry))?.focus();
  }

  #record(draft, field) {
    this.#done = [...this.#done.slice(1 - MOST_STEPS), { draft, field }];
    this.#undone = [];
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Make a change that needs another form. If the form cannot be drawn, the change is not made. */
  reshape(change) {
    return this.#inTurn(async (before) => {
      change();
      this.edited(before);
      await this.#draw();
      this.#record(before);
    });
  }

  undo() {
    return this.#inTurn((before) => this.#travel(this.#done, this.#undone, before));
  }

  redo() {
    return this.#inTurn((before) => this.#travel(this.#undone, this.#done, before));
  }

  async #travel(from, to, before) {
    if (!from.length) return;
    const { draft, field } = from.at(-1);
    this.draft = draft;
    await this.#draw();
    from.pop();
    to.push({ draft: before, field });
    const input = field && document.getElementById(field);
    unfold(input);
    input?.scrollIntoView({ block: "nearest" });
    // A finger on Undo wants no keyboard over the form.
    if (this.root.contains(document.activeElement)) input?.focus();
  }

  #inTurn(work) {
    const run = this.#queue.then(async () => {
      const before = structuredClone(this.draft);
      this.#typingIn = null;
      try {
        await work(before);
      } catch (error) {
        this.draft = before;
        throw error;
      } finally {
        this.changed();
      }
    });
    this.#queue = run.catch(() => {});
    return run;
  }

  /** Resolves once the form shows every change that has been asked for. */
  settled() {
    return this.#queue;
  }

  /** Draws the first form. That respells the draft, so `settled` waits for it too. */
  open() {
    const run = this.#queue.then(() => this.#draw());
    this.#queue = run.catch(() => {});
    return run;
  }

  async #draw() {
    const restore = bookmark(this.root);
    // The old form's paths may no longer fit the draft, so it takes no typing meanwhile.
    this.root.inert = true;
    try {
      const form = await json(this.url, this.draft);
      this.draft = form.draft;
      this.root.innerHTML = form.html;
    } finally {
      this.root.inert = false;
    }
    restore();
    this.drawn();
  }
}
