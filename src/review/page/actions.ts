// Everything that can be done, with its keys. The buttons and the help are made from this list too.
import type { Range } from "../../corpus/spans.ts";
import { listFilters } from "./filters.ts";
import { readSelection } from "./selection.ts";
import type { Session } from "./session.ts";

const PAGE_STEP = 10;
export const FILTER_FIELD = "filter";
export const NOTE_PANE = "note";
export const REWORDING_FIELD = "rewording";

export interface Action {
  /** As `nameKey` gives them. The first is the one that is shown. */
  keys: readonly string[];
  label: string;
  hasButton?: boolean;
  /** Whether a key that is held down does it again and again. None that changes the dataset does. */
  repeats?: boolean;
  run(session: Session, key: string): void;
}

export const BROWSING: readonly Action[] = [
  { keys: ["Enter", "a"], label: "Accept", hasButton: true, run: accept },
  {
    keys: ["e"],
    label: "Edit",
    hasButton: true,
    run: (session) => session.current && session.enter({ name: "reword", draft: session.current.query }),
  },
  { keys: ["r", "Delete"], label: "Reject", hasButton: true, run: reject },
  {
    keys: ["n"],
    label: "Unanswerable",
    hasButton: true,
    run: (session) => session.edit((row) => ({ type: "unanswerable", isUnanswerable: !row.isUnanswerable })),
  },
  {
    keys: ["/"],
    label: "Search notes",
    hasButton: true,
    run: (session) => session.current && session.enter({ name: "search" }),
  },
  { keys: ["s"], label: "Mark span", hasButton: true, run: beginSpan },
  { keys: ["u", "Ctrl+z"], label: "Undo", hasButton: true, run: (session) => session.undo() },
  {
    keys: ["p"],
    label: "Paste questions",
    hasButton: true,
    run: (session) => session.enter({ name: "paste", draft: "" }),
  },
  { keys: ["?"], label: "Keys", hasButton: true, run: (session) => session.enter({ name: "help" }) },
  {
    keys: [..."1234567890"],
    label: "Add or remove that note as an answer",
    run: (session, key) => toggleAnswer(session, session.choices?.list[(Number(key) || 10) - 1]?.path),
  },
  {
    keys: ["Space"],
    label: "Add or remove the shown note",
    run: (session) => toggleAnswer(session, session.choices?.shownPath),
  },
  { keys: ["c"], label: "Clear the spans", run: (session) => session.edit(() => ({ type: "clear-spans" })) },
  { keys: ["↓", "j"], label: "Next question", repeats: true, run: (session) => session.move(1) },
  { keys: ["↑", "k"], label: "Previous question", repeats: true, run: (session) => session.move(-1) },
  {
    keys: ["Shift+↓", "Shift+↑"],
    label: "Ten questions on, or back",
    repeats: true,
    run: (session, key) => session.move(key === "Shift+↓" ? PAGE_STEP : -PAGE_STEP),
  },
  {
    keys: ["Home", "End"],
    label: "First or last question",
    run: (session, key) => session.move(key === "End" ? Infinity : -Infinity),
  },
  { keys: ["→", "l"], label: "Show the next note", repeats: true, run: (session) => showNext(session, 1) },
  { keys: ["←", "h"], label: "Show the previous note", repeats: true, run: (session) => showNext(session, -1) },
  {
    keys: ["m", "M"],
    label: "Next or previous passage with the question's words",
    repeats: true,
    run: (session, key) => showNextMatch(session, key === "m" ? 1 : -1),
  },
  {
    keys: ["PageDown", "PageUp"],
    label: "Scroll the note",
    repeats: true,
    run: (_, key) => scrollNote(key === "PageDown" ? 1 : -1),
  },
  {
    keys: ["f", "F"],
    label: "Next or previous filter",
    run: (session, key) => changeFilter(session, key === "f" ? 1 : -1),
  },
  { keys: ["t"], label: "Filter by text", run: () => document.getElementById(FILTER_FIELD)?.focus() },
];

const MARKING: readonly Action[] = [
  {
    keys: ["Enter", "s"],
    label: "Mark",
    hasButton: true,
    run: (session) => markSpan(session, readSelection() ?? selectedPassages(session)),
  },
  {
    keys: ["↓", "j"],
    label: "Next sentence",
    repeats: true,
    hasButton: true,
    run: (session) => movePassage(session, 1, false),
  },
  {
    keys: ["↑", "k"],
    label: "Previous",
    repeats: true,
    hasButton: true,
    run: (session) => movePassage(session, -1, false),
  },
  {
    keys: ["Shift+↓", "J"],
    label: "Extend down",
    repeats: true,
    hasButton: true,
    run: (session) => movePassage(session, 1, true),
  },
  {
    keys: ["Shift+↑", "K"],
    label: "Extend up",
    repeats: true,
    hasButton: true,
    run: (session) => movePassage(session, -1, true),
  },
  { keys: ["Escape"], label: "Cancel", hasButton: true, run: (session) => session.enter() },
];

/** Any other action would leave the field, and lose what was typed. */
export const REWORDING: readonly Action[] = [
  { keys: ["Enter"], label: "Save", hasButton: true, run: saveRewording },
  { keys: ["Escape"], label: "Cancel", hasButton: true, run: (session) => session.enter() },
];

/** In the other modes a dialog has the keys. */
export function actionsOf({ mode }: Session): readonly Action[] {
  if (mode.name === "reword") return REWORDING;
  return mode.name === "span" ? MARKING : BROWSING;
}

/** Shift is named only with keys that are no character, since `?` and the digits need it on some keyboards. */
export function nameKey({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  const names: Record<string, string> = { ArrowDown: "↓", ArrowUp: "↑", ArrowLeft: "←", ArrowRight: "→", " ": "Space" };
  const modifiers = [(ctrlKey || metaKey) && "Ctrl+", altKey && "Alt+", shiftKey && key.length > 1 && "Shift+"];
  return modifiers.filter(Boolean).join("") + (names[key] ?? key);
}

export function toggleAnswer(session: Session, note: string | undefined): void {
  if (note === undefined) return;
  session.choices?.show(note);
  session.edit((row) => ({ type: "answer", note, isAnswer: !row.answers.includes(note) }));
}

/** The text that the keyboard has selected. */
export function selectedPassages({ mode, choices }: Session): Range | undefined {
  if (mode.name !== "span") return undefined;
  const passages = choices?.note()?.passages ?? [];
  const [first, last] = [passages[Math.min(mode.anchor, mode.focus)], passages[Math.max(mode.anchor, mode.focus)]];
  return first && last && { start: first.start, end: last.end };
}

function accept(session: Session): void {
  const { current, records, index, visible } = session;
  // A change that is on its way may yet give it an answer.
  const willFail = current?.isUnlabelled && records.unsaved.length === 0;
  session.edit(() => ({ type: "accept" }));
  if (willFail) return;
  if (index === visible.length - 1) session.tell("That was the last one in this list.");
  else session.move(1);
}

function saveRewording(session: Session): void {
  const { value: query } = document.getElementById(REWORDING_FIELD) as HTMLTextAreaElement;
  session.edit(() => ({ type: "reword", query }), { name: "reword", draft: query });
}

function reject(session: Session): void {
  const row = session.current;
  if (!row) return;
  session.edit(() => ({ type: "reject" }));
  session.move(1);
  session.tell(`Rejected “${row.query}”. Press u to undo.`);
}

/** Marks what the mouse has selected, or else lets the keyboard select, from the likeliest sentence on. */
function beginSpan(session: Session): void {
  const [selected, note] = [readSelection(), session.choices?.note()];
  const passage = session.choices?.passage() ?? 0;
  if (selected) markSpan(session, selected);
  else if (note?.passages.length) session.enter({ name: "span", anchor: passage, focus: passage });
}

function markSpan(session: Session, range: Range | undefined): void {
  const note = session.choices?.note();
  if (!note || !range) return;
  getSelection()?.removeAllRanges();
  session.edit(() => ({ type: "span", note: note.path, noteVersion: note.version, ...range }));
}

function movePassage(session: Session, step: number, isExtending: boolean): void {
  const { mode, choices } = session;
  if (mode.name !== "span") return;
  const focus = Math.max(0, Math.min((choices?.note()?.passages.length ?? 0) - 1, mode.focus + step));
  session.enter({ name: "span", focus, anchor: isExtending ? mode.anchor : focus });
}

function showNext(session: Session, step: number): void {
  session.choices?.showNext(step);
  session.update();
}

function showNextMatch(session: Session, step: number): void {
  session.choices?.showNextMatch(step);
  session.update();
}

function scrollNote(direction: number): void {
  const pane = document.getElementById(NOTE_PANE);
  pane?.scrollBy({ top: direction * pane.clientHeight * 0.8 });
}

function changeFilter(session: Session, step: number): void {
  const filters = listFilters(session.records.listing.rows, session.filter).map(({ filter }) => filter);
  const next = filters.at((filters.indexOf(session.filter) + step) % filters.length);
  if (next) session.setFilter(next, session.filterText);
}
