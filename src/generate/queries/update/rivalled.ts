// A kind that samples its queries can't tell from today's draw whether an earlier one is still right. So for those that
// are to stay, the other notes are looked through once more.
import type { RunOptions } from "../../../io/options.ts";
import type { QueryKind } from "../../../kinds/kind.ts";
import { readingsOf } from "../../../notes/sentences/readings.ts";
import type { Sought } from "../../../notes/sentences/search-files.ts";
import type { TermIndex } from "../../../notes/term-index.ts";
import type { Vault } from "../../../notes/vault.ts";
import { type QueryRecord, spansOf } from "../../../tasks/search/records.ts";
import type { Follow } from "../../../tasks/task.ts";
import { findRepeats } from "../find-repeats.ts";

interface Today {
  vault: Vault;
  kinds: readonly QueryKind[];
  terms: TermIndex;
  follow: Follow;
}

/** The ids of the records that another note has come to answer too. */
export async function findRivalled(
  staying: readonly QueryRecord[],
  today: Today,
  options: RunOptions,
): Promise<Set<string>> {
  const kindOf = (record: QueryRecord): QueryKind | undefined => today.kinds.find(({ name }) => name === record.kind);
  const byTerms = staying.filter((record) => kindOf(record)?.hasRival?.(record, today.terms));
  const written = staying.filter((record) => kindOf(record)?.writing);
  const byPassage = written.length > 0 ? await findWithRepeatedPassage(written, today, options) : [];
  return new Set([...byTerms, ...byPassage].map(({ id }) => id));
}

async function findWithRepeatedPassage(
  records: readonly QueryRecord[],
  { vault, follow }: Today,
  options: RunOptions,
): Promise<QueryRecord[]> {
  const passages = records.flatMap((record) =>
    spansOf(record).map(({ note_path, start, end, text = "" }) => ({
      record,
      path: follow(note_path) ?? "",
      sought: { start, end, text: readingsOf(text, vault.dialect)[1] },
    })),
  );
  // A passage with two questions is listed once, or it would be its own repeat.
  const texts = new Map<string, Sought[]>();
  for (const { path, sought } of passages)
    texts.set(path, [...(texts.get(path) ?? []).filter(({ text }) => text !== sought.text), sought]);
  const search = { texts, includesOwnNote: false, stage: "Checking earlier questions" };
  const { uniqueOf } = await findRepeats(vault, search, options);
  return passages
    .filter(({ path, sought }) => !uniqueOf(path).some(({ text }) => text === sought.text))
    .map(({ record }) => record);
}
