// The review page. It puts users' text in as text, never as markup.
/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import { render } from "preact";
import { actionsOf, nameKey } from "./actions.ts";
import { App } from "./app.tsx";
import { Session } from "./session.ts";

const POLL_MS = 2000;

const session: Session = new Session(() => render(<App session={session} />, document.body));

function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest("input, textarea, dialog") !== null;
}

addEventListener("keydown", (event) => {
  const key = nameKey(event);
  const pressesButton = event.target instanceof HTMLButtonElement && (key === "Enter" || key === "Space");
  const action = actionsOf(session).find(({ keys }) => keys.includes(key));
  if (!action || pressesButton || isTyping(event)) return;
  event.preventDefault();
  if (action.repeats || !event.repeat) action.run(session, key);
});

addEventListener("paste", (event) => {
  if (isTyping(event)) return;
  event.preventDefault();
  session.enter({ name: "paste", draft: event.clipboardData?.getData("text/plain") ?? "" });
});

// A button that took the focus would take Enter too, and a click on one would clear the selected text.
addEventListener("mousedown", (event) => {
  if (!(event.target instanceof Element) || !event.target.closest("button")) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement && !event.target.closest("dialog")) document.activeElement.blur();
});

addEventListener("beforeunload", (event) => {
  if (session.records.unsaved.length > 0) event.preventDefault();
});

// Notes are edited in another window, so they are looked at when this one comes back.
addEventListener("focus", () => session.refresh(true));

async function poll(): Promise<void> {
  if (!document.hidden) await session.refresh(false);
  setTimeout(poll, POLL_MS);
}

void session.start().then(poll);
