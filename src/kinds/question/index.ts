import type { NoteFacts } from "../../notes/facts.ts";
import { topicKey } from "../../text/templates.ts";
import type { Candidate, QueryKind, VaultContext, WrittenQuery } from "../kind.ts";
import { promptFor } from "./prompt.ts";
import { readReply } from "./read-reply.ts";

/** A question that the user's model wrote about a passage, which is the expected span. */
export const question: QueryKind<"question"> = {
  name: "question",
  purpose: "natural",
  catches: [],
  isSampled: true,
  writing: { promptFor, readReply },
  needs: { passages: true },
  prepare: (context) => (note) => context.writtenFor(note).map((written) => ask(written, note, context)),
};

function ask({ query, passage, model }: WrittenQuery, note: NoteFacts, context: VaultContext): Candidate {
  return {
    kind: question,
    id: context.idOf(note, query),
    topic: query,
    key: topicKey(query),
    subject: query,
    isQualified: false,
    query,
    span: { note_path: note.path, start: passage.start, end: passage.end, text: passage.source },
    model,
  };
}
