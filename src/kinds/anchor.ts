import { addTo } from "../io/collections.ts";
import type { NoteFacts } from "../notes/facts.ts";
import { type LinkText, unpackLinkTexts } from "../notes/link-texts.ts";
import { cutMarkup } from "../notes/markdown/plain-text.ts";
import { holdsPlaceholder, nameOfIndexedFolder, nameOfNote, stripNoteExtension } from "../notes/names.ts";
import { LinkResolver } from "../notes/resolver.ts";
import { hashTerms } from "../notes/vocabulary.ts";
import { collapseSpace, fold } from "../text/fold.ts";
import { isEmptyWord } from "../text/locales.ts";
import { splitRuns, splitTerms } from "../text/words.ts";
import { bareQuery, type Proposer, type QueryKind, type VaultContext } from "./kind.ts";
import { nameKey } from "./vault/topics.ts";

/** A label whose words stand together in more notes than this could mean any of them. */
const MAX_HOLDERS = 12;
/** The rarest word's notes are looked through to count those. This bound keeps that linear. */
const MAX_FREQUENCY = 1000;
const NOT_A_PHRASE = /[[\]<>/\\#|]|\.(?:md|markdown|mdx)$/i;

/** All the links of the vault that show one text. */
interface Usage {
  /** The note that they all lead to, if there is one. */
  target: string | undefined;
  /** The notes that link with this text, and its first spelling in a link to a whole note. */
  sources: string[];
  label: string | undefined;
}

/** What other notes call this one, in the text of their links to it. */
export const anchor: QueryKind<"anchor"> = {
  name: "anchor",
  purpose: "lookup",
  catches: ["case-sensitive"],
  isBareText: true,
  needs: { headings: true, linkTexts: true, vocabulary: true },
  prepare(context): Proposer {
    const byTarget = new Map<string, { label: string; sources: string[] }[]>();
    for (const { target, label, sources } of collectUsages(context).values()) {
      // An array that was pushed to has room to spare.
      if (label !== undefined && target !== undefined) addTo(byTarget, target, { label, sources: sources.slice() });
    }
    return (note) =>
      (byTarget.get(note.path) ?? [])
        .filter(({ label }) => isParaphrase(label, note, context) && isSpecific(label, note, context))
        .map(({ label, sources }) => ({
          // They hold the query word for word, so finding them first is no mistake.
          ignoreNotes: sources,
          ...bareQuery(anchor, note, label, context),
        }));
  },
};

function collectUsages({ notes, vault }: VaultContext): Map<string, Usage> {
  const linksOf = ({ linkTexts }: NoteFacts): LinkText[] => unpackLinkTexts(linkTexts);
  const resolver = new LinkResolver(notes, vault.files, vault.dialect, vault.layout, linksOf);
  const usages = new Map<string, Usage>();
  for (const holder of notes) {
    const source = holder.path;
    for (const link of linksOf(holder)) {
      const shown = link.label ?? link.target;
      const label = collapseSpace(cutMarkup(shown, vault.dialect).replace(/[*`"“”]|~~|==|^_+|_+$/g, ""));
      const key = nameKey(label);
      const resolution = resolver.resolve(link, source);
      const note = resolution.kind === "note" ? resolution.path : undefined;
      const usage = usages.get(key) ?? { target: note, sources: [], label: undefined };
      usages.set(key, usage);
      if (usage.target !== note) usage.target = undefined;
      if (usage.target === undefined || note === source) continue;
      if (usage.sources.at(-1) !== source) usage.sources.push(source);
      if (link.label !== undefined && link.namesTarget) usage.label ??= label;
    }
  }
  return usages;
}

function isParaphrase(label: string, note: NoteFacts, { topics, vault }: VaultContext): boolean {
  const ownNames = [
    note.title,
    nameOfNote(note.path, vault.dialect),
    nameOfIndexedFolder(note.path),
    stripNoteExtension(note.path),
  ];
  if (NOT_A_PHRASE.test(label) || holdsPlaceholder(label) || topics().namesAnother(label, note)) return false;
  return !ownNames.some((name) => nameKey(name) === nameKey(label));
}

/**
 * Many labels mean something only in their sentence ("previous years"). One that stands alone names what the note is
 * about: it shares a word with the note's names, or the note is one of few that hold all its words.
 */
function isSpecific(label: string, note: NoteFacts, { localeOf, terms, notes }: VaultContext): boolean {
  const words = splitRuns(fold(label)).filter((word) => !isEmptyWord(word, localeOf(note)));
  if (!words.some((word) => word.length > 1 && /\p{L}/u.test(word))) return false;
  const hashes = hashTerms(words.join(" "));
  const holders = terms.frequency(hashes) <= MAX_FREQUENCY ? terms.findHolders(hashes) : undefined;
  const isRare = holders !== undefined && holders.length <= MAX_HOLDERS;
  const nameTerms = new Set(splitTerms(fold([note.title, ...note.aliases, note.path].join(" "))));
  const labelTerms = splitTerms(words.join(" "));
  const shared = labelTerms.filter((term) => nameTerms.has(term)).length;
  if (shared > 0) return isRare || shared > 1;
  return isRare && holders.some((index) => notes[index] === note);
}
