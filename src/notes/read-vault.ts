import type { RunOptions } from "../io/options.ts";
import { packagePath } from "../io/package.ts";
import { type Warning, warningAbout } from "../io/warnings.ts";
import { runInParallel } from "../io/workers.ts";
import readFacts, { type FactRequest, type NoteFacts, type NoteToRead } from "./facts.ts";
import { TermCollector, TermIndex } from "./term-index.ts";
import { threadsFor } from "./threads.ts";
import { chooseTitle, isHeadedFolder, ruleForUnmarked, type TitleRule } from "./titles.ts";
import type { Vault } from "./vault.ts";

const BATCH_SIZE = 100;
/** Reading a note's words too is about so many times the work. */
const VOCABULARY_COST = 2;

export interface VaultFacts {
  /** In path order. */
  notes: NoteFacts[];
  /** It has terms only if `vocabulary` was needed. */
  terms: TermIndex;
  /** The rule that gave them their titles. */
  titles: TitleRule;
  /** Whether the folder shows no tool, but its notes open with their titles as a site's pages do. */
  isHeaded: boolean;
  /** Of both listing and reading. */
  warnings: Warning[];
}

/** `describe` may ask more of a note than its facts as it stands. */
export async function readVault(
  vault: Vault,
  needs: FactRequest,
  { jobs, onProgress }: RunOptions,
  describe = (path: string): NoteToRead => ({ path }),
): Promise<VaultFacts> {
  const total = vault.notes.length;
  const notes: NoteFacts[] = [];
  const collector = new TermCollector();
  const warnings = [...vault.warnings];
  const batches = runInParallel({
    run: readFacts,
    module: packagePath("dist/notes/facts.js"),
    items: vault.notes.map((path) => describe(path)),
    settings: {
      ...needs,
      root: vault.root,
      dialect: vault.dialect.name,
      findsOpeningHeadings: !vault.isMarked || vault.titles !== "name",
      ownUrl: vault.layout.url,
    },
    batchSize: BATCH_SIZE,
    threads: threadsFor(total, jobs, needs.vocabulary ? VOCABULARY_COST : 1),
  });
  for await (const batch of batches) {
    for (const { facts: note, terms } of batch) {
      notes.push(note);
      collector.add(terms);
      if (note.problem) warnings.push(warningAbout(note.path, note.problem));
    }
    onProgress?.({ stage: "Reading notes", done: notes.length, total });
  }
  const isHeaded = !vault.isMarked && isHeadedFolder(notes.filter((note) => note.openingHeading).length, total);
  const titles = vault.titles ?? ruleForUnmarked(isHeaded);
  const terms = new TermIndex(collector);
  return { notes: notes.map((note) => withTitle(note, titles, vault)), terms, titles, isHeaded, warnings };
}

/** A heading that becomes the title is no longer one of the note's headings. */
function withTitle(note: NoteFacts, rule: TitleRule, vault: Vault): NoteFacts {
  if (note.titleSource === "front-matter" || rule === "name") return note;
  const { path, openingHeading: opening } = note;
  const { title, titleSource } = chooseTitle({ path, stated: undefined, heading: opening?.text }, rule, vault);
  if (title === note.title && titleSource === note.titleSource) return note;
  const headings = note.headings.filter(({ start }) => titleSource !== "heading" || start !== opening?.start);
  // Nobody else has seen these facts yet, and a copy would take as much memory again.
  return Object.assign(note, { title, titleSource, headings });
}
