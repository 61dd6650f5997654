import { MAX_LOOSE_VALUES } from "../io/limits.ts";
import type { RunOptions } from "../io/options.ts";
import { packagePath } from "../io/package.ts";
import { Shelf } from "../io/shelf.ts";
import { type Warning, warningAbout } from "../io/warnings.ts";
import { runInParallel } from "../io/workers.ts";
import { localesWith } from "../text/locales.ts";
import { settleLanguages } from "./choose-locale.ts";
import readFacts, { type FactRequest, type HeadingFacts, type NoteFacts, type NoteToRead } from "./facts.ts";
import type { Link } from "./markdown/link.ts";
import type { Passage } from "./passages.ts";
import { TermCollector, TermIndex } from "./term-index.ts";
import { chooseTitle, isHeadedFolder, ruleForUnmarked, type TitleRule } from "./titles.ts";
import type { Vault } from "./vault.ts";
import type { Paragraph } from "./vocabulary.ts";
import { threadsFor } from "./workload.ts";

const BATCH_SIZE = 100;
/** So many links take the memory of one paragraph or query. */
const LINKS_PER_VALUE = 3;
/** Reading a note's words too is about so many times the work, and the memory. */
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
  const cost = needs.vocabulary ? VOCABULARY_COST : 1;
  const shelve = createShelver();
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
    threads: threadsFor(total, jobs, cost),
  });
  for await (const batch of batches) {
    for (const { facts: note, terms } of batch) {
      shelve(note);
      notes.push(note);
      collector.add(terms);
      if (note.problem) warnings.push(warningAbout(note.path, note.problem));
    }
    onProgress?.({ stage: "Reading notes", done: notes.length, total });
  }
  settleLanguages(notes, localesWith(needs.addedLocale));
  const isHeaded = !vault.isMarked && isHeadedFolder(notes.filter((note) => note.openingHeading).length, total);
  const titles = vault.titles ?? ruleForUnmarked(isHeaded);
  const terms = new TermIndex(collector);
  return { notes: notes.map((note) => withTitle(note, titles, vault)), terms, titles, isHeaded, warnings };
}

/** Puts a note's longest lists on shelves. Nobody else has seen its facts yet, so they can still be changed. */
function createShelver(): (note: NoteFacts) => void {
  const [headings, paragraphs, passages] = [new Shelf<HeadingFacts>(), new Shelf<Paragraph>(), new Shelf<Passage>()];
  const links = new Shelf<Link>(MAX_LOOSE_VALUES * LINKS_PER_VALUE);
  return (note) => {
    Object.assign(note, {
      headings: headings.put(note.headings),
      links: links.put(note.links),
      passages: passages.put(note.passages),
    });
    if (note.vocabulary) note.vocabulary.paragraphs = paragraphs.put(note.vocabulary.paragraphs);
  };
}

/** A heading that becomes the title is no longer one of the note's headings. */
function withTitle(note: NoteFacts, rule: TitleRule, vault: Vault): NoteFacts {
  if (note.titleSource === "front-matter" || rule === "name") return note;
  const { path, openingHeading: opening } = note;
  const { title, titleSource } = chooseTitle({ path, stated: undefined, heading: opening?.text }, rule, vault);
  if (title === note.title && titleSource === note.titleSource) return note;
  const headings = titleSource === "heading" ? new HeadingsBut(note.headings, opening?.start) : note.headings;
  // A copy would take as much memory again.
  return Object.assign(note, { title, titleSource, headings });
}

/** Leaves out the heading at an offset, and the others on their shelf. */
class HeadingsBut implements Iterable<HeadingFacts> {
  private readonly all: Iterable<HeadingFacts>;
  private readonly offset: number | undefined;

  constructor(all: Iterable<HeadingFacts>, offset: number | undefined) {
    this.all = all;
    this.offset = offset;
  }

  [Symbol.iterator](): Iterator<HeadingFacts> {
    return [...this.all].filter(({ start }) => start !== this.offset).values();
  }
}
