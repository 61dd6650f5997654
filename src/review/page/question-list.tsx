import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Row } from "../protocol.ts";
import { FILTER_FIELD } from "./actions.ts";
import { listFilters } from "./filters.ts";
import type { Session } from "./session.ts";

/** Rows are of one height, in pixels, so only those near the screen need to be in the page. */
const ROW_HEIGHT = 32;
const SPARE_ROWS = 10;

export function QuestionList({ session }: { session: Session }): VNode {
  const { visible, index, filterText, records } = session;
  const box = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const list = box.current as HTMLDivElement;
    const [highest, lowest] = [(index - 2) * ROW_HEIGHT, (index + 3) * ROW_HEIGHT - list.clientHeight];
    list.scrollTop = Math.min(highest, Math.max(lowest, list.scrollTop));
    setTop(list.scrollTop);
  }, [index, session.filter, filterText]);
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
  const count = Math.ceil(screen.height / ROW_HEIGHT) + 2 * SPARE_ROWS;

  return (
    <nav class="card" aria-label="Questions">
      <div class="chips">
        {listFilters(records.listing.rows, session.filter).map(({ filter, count }) => (
          <button
            key={filter.label}
            type="button"
            class="chip"
            aria-pressed={filter === session.filter}
            onClick={() => session.setFilter(filter, filterText)}
          >
            {filter.label} {count}
          </button>
        ))}
      </div>
      <input
        id={FILTER_FIELD}
        aria-label="Filter by text"
        placeholder="Filter by text (t)"
        value={filterText}
        onInput={({ currentTarget }) => session.setFilter(session.filter, currentTarget.value)}
        onKeyDown={({ key, isComposing, currentTarget }) =>
          !isComposing && ["Enter", "Escape", "ArrowDown"].includes(key) && currentTarget.blur()
        }
      />
      <div class="questions" ref={box} onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}>
        {visible.length === 0 && records.loads > 0 && <p>No questions here. Press p to paste some.</p>}
        <div style={{ height: `${visible.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          {visible.slice(first, first + count).map((row) => (
            <button
              key={row.id}
              type="button"
              tabIndex={-1}
              style={{ height: `${ROW_HEIGHT}px` }}
              aria-current={row === session.current}
              onClick={() => session.open(row.id)}
            >
              <StateMark row={row} />
              {row.query}
            </button>
          ))}
        </div>
      </div>
    </nav>
  );
}

function StateMark({ row }: { row: Row }): VNode {
  const { label, sign, tone } = stateOf(row);
  return (
    <i class={`state ${tone}`} title={label}>
      {sign}
    </i>
  );
}

export function stateOf(row: Row): { label: string; sign: string; tone: string } {
  if (row.fault !== undefined) return { label: "stale", sign: "!", tone: "bad" };
  if (row.isUnlabelled) return { label: "unlabelled", sign: "?", tone: "warn" };
  if (row.isReviewed) return { label: "reviewed", sign: "✓", tone: "good" };
  return row.isMissed ? { label: "missed", sign: "×", tone: "bad" } : { label: "to review", sign: "", tone: "" };
}
