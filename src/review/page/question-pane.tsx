import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Candidate, Row } from "../protocol.ts";
import { REWORDING, REWORDING_FIELD, toggleAnswer } from "./actions.ts";
import type { Choices } from "./choices.ts";
import { stateOf } from "./question-list.tsx";
import type { Session } from "./session.ts";

export interface PaneProps {
  session: Session;
  row: Row;
  choices: Choices;
}

const NUMBERED = 10;

export function QuestionPane({ session, row, choices }: PaneProps): VNode {
  const { mode, index, visible } = session;
  const { list, pool, shownPath } = choices;
  const state = stateOf(row);
  const box = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    box.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [shownPath, choices]);

  return (
    <section class="card question" aria-label="Question">
      <h2 id="query">{row.query}</h2>
      {mode.name === "reword" && <Rewording session={session} draft={mode.draft} />}
      <div class="chips">
        <span class="chip">
          {index + 1} of {visible.length}
        </span>
        <span class={`chip ${state.tone}`}>{state.label}</span>
        {row.isUnanswerable && <span class="chip warn">unanswerable</span>}
        {[...new Set([row.kind, ...row.tags])].map((tag) => (
          <span key={tag} class="chip">
            {tag}
          </span>
        ))}
      </div>
      {row.fault && <p class="banner bad">{row.fault}. Change its answers, or run validate --fix.</p>}
      {row.givenAnswers.length > 0 && (
        <p class="banner warn">
          Imported with the {row.givenAnswers.length > 1 ? "answers" : "answer"} “{row.givenAnswers.join("”, “")}”.
          {row.givenAnswers.length > 1 && " Those that name a note are added with the one that you pick."}
        </p>
      )}
      {pool?.errors.map((error) => (
        <p key={error} class="banner bad">
          {error}
        </p>
      ))}
      <ol class="choices" ref={box}>
        {list.map((candidate, place) => (
          <li key={candidate.path} aria-current={candidate.path === shownPath}>
            <button
              type="button"
              class="pick"
              aria-label={`Answer: ${candidate.path}`}
              aria-pressed={row.answers.includes(candidate.path)}
              onClick={() => toggleAnswer(session, candidate.path)}
            >
              {place < NUMBERED ? (place + 1) % NUMBERED : "+"}
            </button>
            <CandidateButton
              candidate={candidate}
              isAnswer={row.answers.includes(candidate.path)}
              onClick={() => {
                choices.show(candidate.path);
                session.enter();
              }}
            />
          </li>
        ))}
      </ol>
      <small>{describePool(choices)}</small>
    </section>
  );
}

export function CandidateButton(props: { candidate: Candidate; isAnswer: boolean; onClick(): void }): VNode {
  const { title, path, snippet, ranks } = props.candidate;
  return (
    <button type="button" class="candidate" tabIndex={-1} onClick={props.onClick}>
      <span class="names" title={path}>
        <strong>{title}</strong> <small>{path}</small>
      </span>
      <small class="ranks">
        {props.isAnswer && <span class="chip good">answer</span>}{" "}
        {ranks.map(({ system, rank }) => `${system} #${rank}`).join(" · ")}
      </small>
      <span class="snippet">
        {snippet.map((piece, index) => (index % 2 === 0 ? piece : <em key={index}>{piece}</em>))}
      </span>
    </button>
  );
}

function describePool({ pool, list }: Choices): string {
  if (!pool) return "Looking for candidates…";
  if (pool.waiting.length > 0) return `Waiting for ${pool.waiting.join(", ")}…`;
  return list.length > 0
    ? "1–9 add or remove, ← → show, m finds the next match"
    : "No candidates. / searches the notes.";
}

function Rewording({ session, draft }: { session: Session; draft: string }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(draft.length, draft.length);
  }, [draft]);
  function onKeyDown(event: KeyboardEvent): void {
    // An input method ends a word with Enter.
    const action = !event.isComposing && REWORDING.find(({ keys }) => keys.includes(event.key));
    if (!action) return;
    event.preventDefault();
    action.run(session, event.key);
  }
  return (
    <label class="rewording">
      <textarea id={REWORDING_FIELD} ref={field} rows={3} defaultValue={draft} onKeyDown={onKeyDown} />
      <small>Enter saves the question, and Escape leaves it as it was.</small>
    </label>
  );
}
