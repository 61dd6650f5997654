import { type ComponentChild, h, type VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Range } from "../../corpus/spans.ts";
import type { NoteNode, NoteView, TextNode } from "../protocol.ts";
import { NOTE_PANE, selectedPassages } from "./actions.ts";
import type { PaneProps } from "./question-pane.tsx";

/** What a character of the note lies in. */
const [SPAN, SELECTED, HIT, MATCH] = [1, 2, 4, 8];

export function NotePane({ session, row, choices }: PaneProps): VNode {
  const { view, shownPath } = choices;
  const note = choices.note();
  const spans = row.spans.filter(({ note_path }) => note_path === shownPath);
  const selected = selectedPassages(session);
  const match = note?.passages[choices.passage()];
  const content = useMemo(
    () => note && drawNote(note, spans, selected, match),
    [note, match, JSON.stringify([spans, selected])],
  );
  const pane = useRef<HTMLElement>(null);
  const scrollTo = (selector: string): void =>
    pane.current?.querySelector(selector)?.scrollIntoView({ block: "center" });
  // A note that has just been opened shows its span, if it has one.
  useLayoutEffect(() => scrollTo(".match"), [match]);
  useLayoutEffect(() => scrollTo("mark"), [note]);
  useLayoutEffect(() => {
    const pieces = [...(pane.current?.querySelectorAll(".selected") ?? [])];
    const isDownwards = session.mode.name === "span" && session.mode.focus > session.mode.anchor;
    pieces.at(isDownwards ? -1 : 0)?.scrollIntoView({ block: "nearest" });
  }, [selected?.start, selected?.end]);

  return (
    <section class="card" aria-label="Note">
      <h2>
        <span id="path">{shownPath}</span>
        {shownPath !== undefined && (
          <span class={`chip ${row.answers.includes(shownPath) ? "good" : ""}`}>
            {row.answers.includes(shownPath) ? "answer" : "not an answer"}
          </span>
        )}
      </h2>
      {view && "error" in view && <p class="banner bad">{view.error}</p>}
      {note?.isCut && <p class="banner warn">This note is very long, so only a part is shown.</p>}
      <article id={NOTE_PANE} ref={pane}>
        {content}
      </article>
    </section>
  );
}

function drawNote(
  { nodes, shown, hits }: NoteView,
  spans: readonly Range[],
  selected: Range | undefined,
  match: Range | undefined,
): ComponentChild[] {
  const flags = new Uint8Array(shown.end - shown.start);
  function flag(bit: number, ranges: readonly (Range | undefined)[]): void {
    for (const { start, end } of ranges.flatMap((range) => range ?? [])) {
      for (let at = Math.max(start, shown.start); at < Math.min(end, shown.end); at++)
        (flags[at - shown.start] as number) |= bit;
    }
  }
  flag(SPAN, spans);
  flag(SELECTED, [selected]);
  flag(HIT, hits);
  flag(MATCH, [match]);
  const flagsAt = (offset: number): number => flags[offset - shown.start] ?? 0;

  /** One element for each run of characters that look alike. */
  function drawText(node: TextNode): VNode[] {
    const { text, start, end } = node;
    if (text.length !== end - start) return [drawPiece(node, flagsAt(start))];
    const pieces: VNode[] = [];
    for (let from = start, to = start + 1; to <= end; to++) {
      if (to < end && flagsAt(to) === flagsAt(from)) continue;
      pieces.push(drawPiece({ text: text.slice(from - start, to - start), start: from, end: to }, flagsAt(from)));
      from = to;
    }
    return pieces;
  }
  const draw = (node: NoteNode): ComponentChild =>
    "text" in node ? drawText(node) : h(node.tag, { class: node.role }, ...node.children.map(draw));
  return nodes.map(draw);
}

function drawPiece({ text, start, end }: TextNode, flags: number): VNode {
  const Tag = flags & SPAN ? "mark" : "span";
  const classes = [flags & SELECTED && "selected", flags & HIT && "hit", flags & MATCH && "match"];
  return (
    <Tag class={classes.filter(Boolean).join(" ")} data-start={start} data-end={end}>
      {text}
    </Tag>
  );
}
