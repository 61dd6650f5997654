import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Candidate } from "../protocol.ts";
import { BROWSING, nameKey } from "./actions.ts";
import { api } from "./api.ts";
import { CandidateButton } from "./question-pane.tsx";
import type { Session } from "./session.ts";

function Dialog({ session, title, children }: { session: Session; title: string; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="card stack"
      aria-label={title}
      onCancel={() => session.enter()}
      onClose={() => session.enter()}
    >
      <h2>
        {title} <small>Escape closes</small>
      </h2>
      {session.notice?.tone === "bad" && <p class="banner bad">{session.notice.text}</p>}
      {children}
    </dialog>
  );
}

export function SearchDialog({ session }: { session: Session }): VNode {
  const [found, setFound] = useState<Candidate[]>([]);
  const [place, setPlace] = useState(0);
  const latest = useRef(Promise.resolve(found));

  async function search(text: string): Promise<void> {
    const asked = api.search(text, session.current?.query ?? "").catch((error: Error) => {
      session.tell(error.message, "bad");
      return [];
    });
    latest.current = asked;
    setPlace(0);
    const candidates = await asked;
    if (latest.current === asked) setFound(candidates);
  }

  function choose(candidate: Candidate | undefined, isAnswer: boolean): void {
    if (!candidate) return;
    session.choices?.include(candidate);
    session.choices?.show(candidate.path);
    if (isAnswer) session.edit(() => ({ type: "answer", note: candidate.path, isAnswer }));
    else session.enter();
  }

  async function onKeyDown(event: KeyboardEvent): Promise<void> {
    const key = nameKey(event);
    if (event.isComposing || !["↓", "↑", "Enter", "Shift+Enter"].includes(key)) return;
    event.preventDefault();
    // Enter may come before the results of all that was typed.
    if (key.endsWith("Enter")) choose((await latest.current)[place], key === "Enter");
    else setPlace(Math.max(0, Math.min(found.length - 1, place + (key === "↓" ? 1 : -1))));
  }

  return (
    <Dialog session={session} title="Search the notes">
      <p>{session.current?.query}</p>
      <input
        aria-label="Search"
        placeholder="A title, a path, or words in the note"
        onInput={({ currentTarget }) => search(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <small>Enter adds the note as an answer. Shift+Enter only shows it.</small>
      <ol class="choices">
        {found.map((candidate, index) => (
          <li key={candidate.path} aria-current={index === place} ref={index === place ? keepInView : undefined}>
            <CandidateButton
              candidate={candidate}
              isAnswer={!!session.current?.answers.includes(candidate.path)}
              onClick={() => choose(candidate, true)}
            />
          </li>
        ))}
      </ol>
    </Dialog>
  );
}

function keepInView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function PasteDialog({ session, draft }: { session: Session; draft: string }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const add = (): void => session.paste(field.current?.value ?? "");
  return (
    <Dialog session={session} title="Paste questions">
      <textarea
        ref={field}
        rows={10}
        aria-label="Questions"
        defaultValue={draft}
        onKeyDown={(event) => nameKey(event) === "Ctrl+Enter" && add()}
      />
      <small>A question a line. Answers may follow after a tab, as they do in cells copied from a spreadsheet.</small>
      <button type="button" onClick={add}>
        <kbd>Ctrl+Enter</kbd> Add
      </button>
    </Dialog>
  );
}

export function HelpDialog({ session }: { session: Session }): VNode {
  return (
    <Dialog session={session} title="Keys">
      <dl class="keys">
        {BROWSING.map(({ keys, label }) => (
          <div key={label}>
            <dt>
              {(keys.length > 2 ? [`${keys[0]} … ${keys.at(-1)}`] : keys).map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{label}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
