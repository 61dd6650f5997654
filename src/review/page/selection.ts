import type { Range } from "../../corpus/spans.ts";

/** The range of the note that is selected in the page. Each piece of its text carries its offsets. */
export function readSelection(): Range | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const selected = selection.getRangeAt(0);
  const ranges = [...document.querySelectorAll<HTMLElement>("[data-start]")].flatMap((piece): Range[] => {
    const text = piece.firstChild;
    if (!text || !selected.intersectsNode(text)) return [];
    const [start, end] = [Number(piece.dataset.start), Number(piece.dataset.end)];
    const { length } = text as Text;
    const from = selected.startContainer === text ? selected.startOffset : 0;
    const to = selected.endContainer === text ? selected.endOffset : length;
    if (from === to || start === end) return [];
    // An entity or an escape can only be taken whole.
    return [length === end - start ? { start: start + from, end: start + to } : { start, end }];
  });
  const [first, last] = [ranges[0], ranges.at(-1)];
  return first && last && { start: first.start, end: last.end };
}
