import type { VNode } from "preact";
import { actionsOf } from "./actions.ts";
import { HelpDialog, PasteDialog, SearchDialog } from "./dialogs.tsx";
import { NotePane } from "./note-pane.tsx";
import { QuestionList } from "./question-list.tsx";
import { QuestionPane } from "./question-pane.tsx";
import type { Session } from "./session.ts";

export function App({ session }: { session: Session }): VNode {
  const { mode, current, choices } = session;
  return (
    <>
      <Header session={session} />
      <main>
        <QuestionList session={session} />
        {current && choices && <QuestionPane session={session} row={current} choices={choices} />}
        {current && choices && <NotePane session={session} row={current} choices={choices} />}
      </main>
      <footer class="actions">
        {actionsOf(session)
          .filter(({ hasButton }) => hasButton)
          .map(({ keys: [key = ""], label, run }) => (
            <button key={label} type="button" onClick={() => run(session, key)}>
              <kbd>{key}</kbd> {label}
            </button>
          ))}
      </footer>
      {mode.name === "search" && <SearchDialog session={session} />}
      {mode.name === "paste" && <PasteDialog session={session} draft={mode.draft} />}
      {mode.name === "help" && <HelpDialog session={session} />}
    </>
  );
}

function Header({ session: { records, notice } }: { session: Session }): VNode {
  const { dataset, rows, faults } = records.listing;
  const reviewed = rows.filter(({ isReviewed }) => isReviewed).length;
  return (
    <header>
      <h1 title={dataset}>{dataset.split(/[\\/]/).at(-1)}</h1>
      <progress value={reviewed} max={rows.length || 1} aria-label="Reviewed" />
      <p id="progress">
        {reviewed} of {rows.length} reviewed
      </p>
      <p id="notice" role="status" class={notice?.tone}>
        {notice?.text}
      </p>
      <p id="saving">{records.unsaved.length > 0 ? "Saving…" : notice?.tone === "bad" ? "" : "Saved"}</p>
      {faults.length > 0 && (
        <p id="faults" class="banner warn">
          {faults.length} faulty in the file, and left as they are. The first is on {faults[0]}
        </p>
      )}
    </header>
  );
}
