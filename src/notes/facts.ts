import { hasManyNuls } from "../io/encoding.ts";
import type { FileStamp } from "../io/read.ts";
import type { Problem } from "../io/warnings.ts";
import type { Batch } from "../io/workers.ts";
import { detach, fold } from "../text/fold.ts";
import { type AddedLocale, ENGLISH, type Locales, localesWith } from "../text/locales.ts";
import { topicKey } from "../text/templates.ts";
import { headingInWords } from "../text/wording.ts";
import { chooseLocale, type NoteLanguage } from "./choose-locale.ts";
import { type DialectName, dialectNamed, dialectOfNote } from "./dialects/registry.ts";
import { sampleLineHashes } from "./line-hashes.ts";
import { packLinkTexts } from "./link-texts.ts";
import { type Heading, NO_BODY, scanBody } from "./markdown/body.ts";
import type { Stretch } from "./markdown/hidden-spans.ts";
import type { Link } from "./markdown/link.ts";
import { findOpeningHeading, type OpeningHeading } from "./markdown/opening-heading.ts";
import { readMetadata } from "./metadata/read-metadata.ts";
import { nameOfNote } from "./names.ts";
import { drawPassages, type Passage } from "./passages.ts";
import { readNote } from "./read-note.ts";
import { isWebLink, type NamedNote } from "./resolver.ts";
import { type Section, sectionEnds } from "./sections.ts";
import { applyCuts } from "./sentences/cuts.ts";
import { type DrawnSentences, drawSentences } from "./sentences/draw-sentences.ts";
import type { Title } from "./titles.ts";
import { readVocabulary, type Vocabulary } from "./vocabulary.ts";

/** One empty list for all notes. */
const NONE: readonly never[] = [];

/** Which facts to gather, beyond a note's names. Each costs time. */
export interface FactNeeds {
  headings?: boolean;
  /** The links of the notes that have a wikilink. The other notes then need no parsing. */
  wikilinks?: boolean;
  /** The links of every note. */
  links?: boolean;
  /** The links whose text could be a query, those to the web too. */
  linkTexts?: boolean;
  vocabulary?: boolean;
  /** A few sentences that could be cut out. */
  sentences?: boolean;
  /** A few passages that could be asked about. */
  passages?: boolean;
}

/** All that any of them needs. */
export function mergeNeeds(needs: readonly FactNeeds[]): FactNeeds {
  return Object.fromEntries(needs.flatMap(Object.entries).filter(([, isNeeded]) => isNeeded));
}

/** The facts to gather, and the settings that shape them. */
export interface FactRequest extends FactNeeds {
  /** Of the paragraphs and sentences that are drawn. */
  seed?: number;
  /** How many sentences or passages of a note may be asked about. */
  maxPerNote?: number;
  /** `auto`, or the language of every note. */
  language?: string;
  addedLocale?: AddedLocale;
}

export interface HeadingFacts extends Section {
  /** The `topicKey` of its words. */
  key: string;
  /** The text from `start` to `end`. */
  source: string;
}

/** What is kept of a note once its text is let go. Nothing changes facts once they are read. */
export type NoteFacts = Readonly<
  NamedNote &
    NoteLanguage &
    Title & {
      /** A note that couldn't be read makes no records, but can be a link's target. */
      isReadable: boolean;
      problem: Problem | undefined;
      stamp: FileStamp | undefined;
      bodyStart: number;
      isBlank: boolean;
      /** Whether text can be cut out of it. A note with many NULs might look binary afterwards. */
      canBeMasked: boolean;
      /** Not looked for where it can't matter. */
      openingHeading: OpeningHeading | undefined;
      lineHashes: number[];
      headings: Iterable<HeadingFacts>;
      links: Iterable<Link>;
      /** `unpackLinkTexts` reads them. */
      linkTexts: string;
      vocabulary: Vocabulary | undefined;
      sentences: DrawnSentences | undefined;
      passages: Iterable<Passage>;
    }
>;

/** Plain data, since it is sent to workers. */
export interface FactSettings extends FactRequest {
  root: string;
  dialect: DialectName;
  findsOpeningHeadings: boolean;
  /** The layout's `url`. */
  ownUrl: string | undefined;
}

/** A note to read, as it would be without its `cuts`. Its stamp is still that of the file. */
export interface NoteToRead {
  path: string;
  cuts?: readonly Stretch[] | undefined;
  /** What seeds its draws, if not its path. A note that has moved so gets the same sentences and paragraphs. */
  seedPath?: string | undefined;
  /** Sentences to find in it, whether or not they are drawn. */
  wantedSentences?: readonly string[] | undefined;
}

interface FactsAndTerms {
  facts: NoteFacts;
  /** With `vocabulary`, the hashes of its search terms. */
  terms?: Int32Array | undefined;
}

/** Runs in workers too. Titles and guessed languages may still change, since they depend on the whole vault. */
export default function readFacts({ items, settings }: Batch<NoteToRead, FactSettings>): FactsAndTerms[] {
  const locales = localesWith(settings.addedLocale);
  return items.map((note) => factsOf(note, settings, locales));
}

function factsOf(note: NoteToRead, settings: FactSettings, locales: Locales): FactsAndTerms {
  const { path, cuts = [], seedPath = path, wantedSentences } = note;
  const { maxPerNote = 1 } = settings;
  const dialect = dialectOfNote(path, dialectNamed(settings.dialect));
  const name = nameOfNote(path, dialect);
  const read = readNote(settings.root, path);
  if ("problem" in read) return unreadable(path, name, read.problem, read.stamp);

  const { stamp } = read;
  const text = applyCuts(read.text, cuts);
  const metadata = readMetadata(text, dialect);
  const { bodyStart, titleFault } = metadata;
  const title = metadata.title ?? name;
  const keepsLinks = settings.links || (settings.wikilinks && text.includes("[["));
  const paragraphs = settings.vocabulary || settings.sentences || settings.passages;
  const parts = { headings: settings.headings, links: keepsLinks || settings.linkTexts, paragraphs };
  const isScanned = parts.headings || parts.links || parts.paragraphs;
  const authored = isScanned ? text.slice(0, dialect.findDataStart?.(text, bodyStart)) : text;
  const body = isScanned ? scanBody(authored, bodyStart, dialect, parts) : NO_BODY;
  if (body.failure) return unreadable(path, title, { code: "too-deep", message: `skipped: ${body.failure}` }, stamp);

  const opening = settings.findsOpeningHeadings ? findOpeningHeading(text, bodyStart, dialect) : undefined;
  const { locale, isGuess } = chooseLocale(
    { text, title: metadata.title ?? opening?.text ?? name, metadata },
    settings.language,
    locales,
  );
  const words = settings.vocabulary
    ? readVocabulary(
        {
          path,
          text,
          names: [title, ...metadata.aliases, ...body.headings.map((heading) => heading.text)],
          paragraphs: body.paragraphs,
          locale,
          dialect,
        },
        seedOf(seedPath, settings),
      )
    : undefined;
  const facts: NoteFacts = {
    path,
    title: detach(title),
    titleSource: metadata.title === undefined ? "name" : "front-matter",
    aliases: metadata.aliases.length === 0 ? NONE : metadata.aliases.map(detach),
    fields: metadata.fields,
    isReadable: true,
    problem: titleFault === undefined ? undefined : badFrontMatter(titleFault),
    stamp,
    language: locale.language,
    isLanguageGuessed: isGuess,
    bodyStart,
    isBlank: dialect.isBlank?.(text.slice(bodyStart)) ?? !/\S/.test(text.slice(bodyStart)),
    canBeMasked: !hasManyNuls(text),
    openingHeading: opening && { text: detach(opening.text), start: opening.start },
    lineHashes: sampleLineHashes(text, bodyStart),
    headings: describeHeadings(body.headings, authored),
    links: keepsLinks ? keepLinks(body.links, settings) : NONE,
    linkTexts: settings.linkTexts ? packLinkTexts(body.links, settings.ownUrl) : "",
    vocabulary: words?.vocabulary,
    sentences: settings.sentences
      ? drawSentences({ text, bodyStart, body, dialect }, seedOf(seedPath, settings), maxPerNote, wantedSentences)
      : undefined,
    passages: settings.passages
      ? drawPassages({ text, bodyStart, body, dialect }, seedOf(seedPath, settings), maxPerNote)
      : NONE,
  };
  return { facts, terms: words?.terms };
}

function describeHeadings(headings: readonly Heading[], text: string): readonly HeadingFacts[] {
  if (headings.length === 0) return NONE;
  const ends = sectionEnds(headings, text.length);
  return headings.map(({ text: plain, level, start, end }, index) => {
    const own = detach(plain);
    const source = detach(text.slice(start, end));
    return {
      text: own,
      key: topicKey(headingInWords(own, source)),
      level,
      start,
      end,
      source,
      sectionEnd: ends[index] as number,
    };
  });
}

function keepLinks(links: readonly Link[], { ownUrl }: FactSettings): readonly Link[] {
  return links.length === 0 ? NONE : links.filter((link) => !isWebLink(link, ownUrl)).map(detachLink);
}

function seedOf(path: string, { seed = 0 }: FactSettings): string {
  return `${fold(path)}|${seed}`;
}

function unreadable(path: string, title: string, problem: Problem, stamp: FileStamp | undefined): FactsAndTerms {
  const facts: NoteFacts = {
    path,
    title,
    titleSource: "name",
    aliases: [],
    fields: undefined,
    isReadable: false,
    problem,
    stamp,
    language: ENGLISH,
    isLanguageGuessed: true,
    bodyStart: 0,
    isBlank: false,
    canBeMasked: false,
    openingHeading: undefined,
    lineHashes: [],
    headings: [],
    links: [],
    linkTexts: "",
    vocabulary: undefined,
    sentences: undefined,
    passages: [],
  };
  return { facts };
}

function badFrontMatter(cause: string): Problem {
  const message = `its front matter is invalid and hides the title, so a heading or the file name is used (${cause})`;
  return { code: "bad-front-matter", message };
}

function detachLink(link: Link): Link {
  link.target = detach(link.target);
  link.label &&= detach(link.label);
  link.section &&= detach(link.section);
  link.vault &&= detach(link.vault);
  return link;
}
