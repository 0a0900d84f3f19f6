// Which questions are open, and whether an action that was meant for one of them still has it.

import { $ } from "./page.js";

/** Each as `[fighter, id]`, the waiting one first. An id lasts for as long as its question is open. */
export const openQuestions = () => JSON.parse($("#board").dataset.open);

export const isTravel = ({ type }) => ["undo", "redo"].includes(type);
export const isAnswer = ({ type, on = true }) =>
  ["choose", "roll", "answers", "line", "repeat", "order", "proceed"].includes(type) && on;

/** Those of the questions `before` that are open no longer. */
export const closedSince = (before) => before.filter(([, id]) => !openQuestions().some(([, open]) => open === id));

/** Those whom a line may begin with. With none, it is for whoever is being asked. */
export function fightersNamed(line) {
  const [word] = line.toLowerCase().split(/[\s,:]/);
  const { ids, names } = JSON.parse($("#board").dataset.people);
  return word.length > 1 ? ids.filter((_, at) => names[at].toLowerCase().startsWith(word)) : [];
}

const idFor = ({ type, fighter }, open) => open.find(([who]) => type !== "roll" || who === fighter)?.[1];

/** What is left of an action, if anything, now that others have acted. `before` were the questions then open. */
export function stillWanted(action, before) {
  // These would take back, or play past, something that the GM has not seen.
  if (isTravel(action) || action.type === "proceed") return undefined;
  if (!isAnswer(action)) return action;
  const named = action.type === "line" ? fightersNamed(action.text) : [];
  if (named.length) return closedSince(before).some(([who]) => named.includes(who)) ? undefined : action;
  if (action.type !== "answers") return idFor(action, before) === idFor(action, openQuestions()) ? action : undefined;
  const answers = action.answers.filter((each) => stillWanted(each, before));
  return answers.length ? { ...action, answers } : undefined;
}
