import type { FileStamp } from "../io/read.ts";
import type { Problem } from "../io/warnings.ts";
import type { Batch } from "../io/workers.ts";
import { detectLocale, isAllLatin, localeForTag } from "../text/detect-language.ts";
import { detach } from "../text/fold.ts";
import { type AddedLocale, ENGLISH, type Locale, type Locales, localesWith } from "../text/locales.ts";
import { topicKey } from "../text/templates.ts";
import type { Dialect } from "./dialect.ts";
import { sampleLineHashes } from "./line-hashes.ts";
import { type Body, scanBody } from "./markdown/body.ts";
import type { Link } from "./markdown/inline-scanner.ts";
import { stripMarkup } from "./markdown/strip-markup.ts";
import { isBlankPage } from "./metadata/logseq.ts";
import { type Metadata, readMetadata } from "./metadata/read-metadata.ts";
import { nameOfNote } from "./names.ts";
import { isWebLink, type NamedNote } from "./resolver.ts";
import { type Section, sectionEnds } from "./sections.ts";
import { readNote } from "./vault.ts";
import { readVocabulary, type Vocabulary } from "./vocabulary.ts";

const LANGUAGE_SAMPLE_LENGTH = 2000;
const LATIN_SAMPLE_LENGTH = 600;
const NO_BODY: Body = { headings: [], links: [], paragraphs: [] };

/** Which facts to gather, beyond a note's names. Each costs time. */
export interface FactNeeds {
  headings?: boolean;
  /** `wiki` leaves out the notes that have no wikilink. */
  links?: "wiki" | "all";
  /** Keeps links to the web among them. */
  webLinks?: boolean;
  /** Draws the paragraphs with this seed. */
  vocabulary?: { seed: number };
  /** `auto`, or the language of every note. */
  language?: string;
  addedLocale?: AddedLocale;
}

export interface HeadingFacts extends Section {
  /** Its `topicKey`. */
  key: string;
  /** The text from `start` to `end`. */
  source: string;
}

/** What is kept of a note once its text is let go. */
export interface NoteFacts extends NamedNote {
  /** A note that couldn't be read makes no records, but can be a link's target. */
  isReadable: boolean;
  problem: Problem | undefined;
  stamp: FileStamp | undefined;
  language: string;
  bodyStart: number;
  isBlank: boolean;
  lineHashes: number[];
  headings: HeadingFacts[];
  links: Link[];
  vocabulary: Vocabulary | undefined;
}

export interface FactSettings extends FactNeeds {
  root: string;
  dialect: Dialect;
}

/** Runs in workers too. */
export default function readFacts({ items, settings }: Batch<string, FactSettings>): NoteFacts[] {
  const locales = localesWith(settings.addedLocale);
  return items.map((path) => factsOf(path, settings, locales));
}

/** Hands over a note's links for good. They are the largest of its facts, and each plan reads them once. */
export function takeLinks(note: NoteFacts): Link[] {
  return note.links.splice(0);
}

function factsOf(path: string, settings: FactSettings, locales: Locales): NoteFacts {
  const { dialect } = settings;
  const name = nameOfNote(path, dialect);
  const read = readNote(settings.root, path);
  if ("problem" in read) return unreadable(path, name, read.problem, read.stamp);

  const { text, stamp } = read;
  const metadata = readMetadata(text, dialect);
  const { bodyStart, titleFault } = metadata;
  const title = metadata.title ?? name;
  const links = settings.links === "all" || (settings.links === "wiki" && text.includes("[["));
  const parts = { headings: settings.headings, links, paragraphs: settings.vocabulary !== undefined };
  const body = parts.headings || parts.links || parts.paragraphs ? scanBody(text, bodyStart, dialect, parts) : NO_BODY;
  if (body.failure) return unreadable(path, title, { code: "too-deep", message: `skipped: ${body.failure}` }, stamp);

  const locale = chooseLocale(text, title, metadata, settings.language, locales);
  const ends = sectionEnds(body.headings, text.length);
  return {
    path,
    title: detach(title),
    aliases: metadata.aliases.map(detach),
    isReadable: true,
    problem: titleFault === undefined ? undefined : badFrontMatter(titleFault),
    stamp,
    language: locale.language,
    bodyStart,
    isBlank: dialect === "logseq" ? isBlankPage(text.slice(bodyStart)) : !/\S/.test(text.slice(bodyStart)),
    lineHashes: sampleLineHashes(text, bodyStart),
    headings: body.headings.map(({ text: plain, level, start, end }, index) => ({
      text: detach(plain),
      key: detach(topicKey(plain)),
      level,
      start,
      end,
      source: detach(text.slice(start, end)),
      sectionEnd: ends[index] as number,
    })),
    links: body.links.filter((link) => settings.webLinks || !isWebLink(link)).map(detachLink),
    vocabulary:
      settings.vocabulary &&
      readVocabulary(
        {
          path,
          text,
          names: [title, ...metadata.aliases, ...body.headings.map((heading) => heading.text)],
          paragraphs: body.paragraphs,
          locale,
        },
        settings.vocabulary.seed,
      ),
  };
}

function unreadable(path: string, title: string, problem: Problem, stamp: FileStamp | undefined): NoteFacts {
  return {
    path,
    title,
    aliases: [],
    isReadable: false,
    problem,
    stamp,
    language: ENGLISH,
    bodyStart: 0,
    isBlank: false,
    lineHashes: [],
    headings: [],
    links: [],
    vocabulary: undefined,
  };
}

function badFrontMatter(cause: string): Problem {
  const message = `its front matter is invalid and hides the title, so the file name is used (${cause})`;
  return { code: "bad-front-matter", message };
}

function chooseLocale(text: string, title: string, metadata: Metadata, language = ENGLISH, locales: Locales): Locale {
  const named = language === "auto" ? localeForTag(metadata.language, locales) : locales.get(language);
  if (named) return named;
  const opening = text.slice(metadata.bodyStart, metadata.bodyStart + LANGUAGE_SAMPLE_LENGTH);
  // Text in Latin letters alone has no scripts to weigh, and its first words settle the language.
  const sample = isAllLatin(title) && isAllLatin(opening) ? opening.slice(0, LATIN_SAMPLE_LENGTH) : opening;
  return detectLocale(`${title}\n${stripMarkup(sample)}`, locales);
}

function detachLink(link: Link): Link {
  link.target = detach(link.target);
  link.label &&= detach(link.label);
  link.section &&= detach(link.section);
  link.vault &&= detach(link.vault);
  return link;
}
