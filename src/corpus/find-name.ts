// Finds the documents that fit a name as a search engine or a person gave it. The rules go from the strictest to the
// loosest, and the first that fits any document decides. If it fits several, no later rule picks one of them.
import path from "node:path";
import { lazy } from "../io/collections.ts";
import { normalizeWrittenPath, pathInside, resolveRealPath } from "../io/paths.ts";
import { isIndexNote } from "../notes/names.ts";
import { fold, toNfc } from "../text/fold.ts";
import { type Address, AddressIndex, AS_SLUGS, comparing } from "./address-index.ts";
import type { Corpus } from "./corpus.ts";
import { isUndatedPost, listPostNames, readPostName } from "./dated-posts.ts";
import { type Reading, readName } from "./written-name.ts";

/** Longer than any path or URL. An engine that returns a note's text in place of its name costs no time then. */
const MAX_NAME_LENGTH = 4096;
/** Where generators list posts. No note is such a page, and its `index.html` is not the front page after a prefix. */
const LISTING_PAGE = /(?:^|\/)(?:page\/\d+|(?:tags?|categor(?:y|ies))(?:\/[^/]+)?|archives?(?:\/\d+)*)$/i;
const COMPARISONS = [comparing(toNfc), comparing(fold), AS_SLUGS];

/** What a sort of corpus calls its documents. The lists are made only once a name needs them. */
export interface Naming {
  stripExtension(path: string): string;
  /** The target, if the name is a link in the corpus's own syntax. */
  readLink?(name: string): string | undefined;
  /** Where the documents are published, without `.html` and without a `/` at either end. */
  listPages?(): Address[];
  /** Where they may be published, by signs that many generators share. Only a URL is matched to these, and second. */
  listLikelyPages?(): Address[];
  /** The codes under which a site is published in other languages. */
  listTranslations?(): string[];
  /** Other names that have no folder, the stronger sort first: titles, then aliases. */
  listTitles?(): Address[][];
}

export type NameLookup = (name: string) => readonly string[];

type Rule = () => string[];

/** The names of all documents, under one comparison. */
interface Indexes {
  pages(): AddressIndex;
  titles(): AddressIndex[];
}

export class NameFinder {
  private readonly corpus: Corpus;
  private readonly naming: Naming;
  private readonly files: (() => AddressIndex)[];
  private readonly indexes: Indexes[];
  private readonly likelyIndexes: Indexes[];
  private readonly pages: () => Address[];
  /** The languages whose pages are not among the documents. `/fr/kiln/` is then another page than `kiln.md`. */
  private readonly absentTranslations = lazy(() => {
    const codes = this.naming.listTranslations?.().map(fold) ?? [];
    const isPresent = (code: string): boolean =>
      this.pages().some(({ address }) => fold(address).startsWith(`${code}/`));
    return new Set(codes.filter((code) => !isPresent(code)));
  });
  private readonly folders = lazy(() => {
    const { folders, excluded } = this.corpus.listing();
    return new Set([...folders, ...excluded].map((folder) => fold(folder.replace(/\/$/, ""))));
  });

  constructor(corpus: Corpus, naming: Naming) {
    this.corpus = corpus;
    this.naming = naming;
    const files = lazy(() =>
      corpus
        .paths()
        .flatMap((document) => [document, naming.stripExtension(document)].map((address) => ({ address, document }))),
    );
    this.pages = lazy(() => [...files(), ...(naming.listPages?.() ?? [])]);
    const likelyPages = lazy(() => naming.listLikelyPages?.() ?? []);
    const titles = lazy(() => naming.listTitles?.() ?? []);
    this.files = COMPARISONS.slice(0, 2).map((comparison) => lazy(() => new AddressIndex(files(), comparison)));
    this.indexes = COMPARISONS.map((comparison) => ({
      pages: lazy(() => new AddressIndex(this.pages(), comparison)),
      titles: lazy(() => titles().map((sort) => new AddressIndex(sort, comparison))),
    }));
    this.likelyIndexes = COMPARISONS.map((comparison) => ({
      pages: lazy(() => new AddressIndex(likelyPages(), comparison)),
      titles: () => [],
    }));
  }

  readonly find: NameLookup = (written) => {
    if (written.length > MAX_NAME_LENGTH || written.includes("\0") || written.trim() === "") return [];
    return firstFit(this.rulesFor(written));
  };

  private *rulesFor(written: string): Generator<Rule> {
    yield () => this.findExactly(written);
    const name = this.naming.readLink?.(written.trim()) ?? written.trim();
    for (const given of readName(name)) {
      if (!given.text.startsWith("/")) yield () => this.findFile(given.text);
      const inside = this.pathFromRoot(given.text);
      if (inside) yield () => this.findFile(inside);
      const reading = inside && given.text.startsWith("/") ? { text: inside } : given;
      yield* this.rulesForWhole(reading);
      yield* this.rulesForPrefixed(reading);
    }
  }

  private rulesForPrefixed(reading: Reading): Rule[] {
    const afterPrefix: Rule = () => this.findAfterPrefix(reading);
    const post = this.isPageUrl(reading) ? readPostName(toAddress(reading.text)) : undefined;
    if (post === undefined || this.namesAbsentTranslation(reading.text.split("/"))) return [afterPrefix];
    const amongPosts = listPostNames(post)
      .flatMap((text) => this.rulesForWhole({ text }))
      .map((rule) => () => rule().filter(isUndatedPost));
    // The date may be a real folder. If it isn't, a post comes before a page of the same name.
    return [() => this.findAfterPrefix(reading, post.split("/").length + 1), ...amongPosts, afterPrefix];
  }

  private rulesForWhole(reading: Reading): Rule[] {
    return this.indexesFor(reading).map((index) => () => findWhole(reading, index));
  }

  private indexesFor(reading: Reading): Indexes[] {
    return this.isPageUrl(reading) ? [...this.indexes, ...this.likelyIndexes] : this.indexes;
  }

  /** One that ends as a file's name does is a path. */
  private isPageUrl({ text }: Reading): boolean {
    return text.startsWith("/") && this.naming.stripExtension(text) === text;
  }

  private findExactly(written: string): string[] {
    const document = this.corpus.find(written);
    return document === undefined ? [] : [document];
  }

  /** By its path from the root, which may lack its extension or differ in case. */
  private findFile(written: string): string[] {
    const relative = normalizeWrittenPath(written);
    return firstFit([() => this.findExactly(written), ...this.files.map((index) => () => index().at(relative))]);
  }

  /** Of an absolute path, or one from the working directory. */
  private pathFromRoot(name: string): string | undefined {
    if (name.includes("\0")) return undefined;
    const { root } = this.corpus;
    return pathInside(root, path.resolve(name)) ?? pathInside(root, resolveRealPath(name));
  }

  /** The documents with the longest address that ends the name, whatever stands before it. */
  private findAfterPrefix(reading: Reading, fewestSegments = 1): string[] {
    const { text } = reading;
    const segments = toAddress(text).split("/");
    const indexes = this.indexesFor(reading).map(({ pages }) => pages);
    for (let start = 1; start <= segments.length - fewestSegments; start++) {
      const address = segments.slice(start).join("/");
      const documents = firstFit(indexes.map((index) => () => findPage(index(), address)));
      if (documents.length === 0) continue;
      const prefix = segments.slice(0, start);
      if (this.isPageUrl(reading) && this.namesAbsentTranslation(prefix)) return [];
      if (this.isPageUrl(reading) && address === "index" && LISTING_PAGE.test(prefix.join("/"))) return [];
      // A URL or a path on another machine may have any folders before the corpus's own.
      const isDoubtful = !text.startsWith("/") || isIndexNote(`${address}.html`);
      return isDoubtful && this.endsInOwnFolder(prefix) ? [] : documents;
    }
    return [];
  }

  private namesAbsentTranslation(segments: readonly string[]): boolean {
    return segments.some((segment) => this.absentTranslations().has(fold(segment)));
  }

  /** `archive/log.md` is not `log.md` with a prefix if there is a folder `archive`: it is a note that is gone. */
  private endsInOwnFolder(prefix: readonly string[]): boolean {
    return prefix.some((_, start) => this.folders().has(fold(prefix.slice(start).join("/"))));
  }
}

/** The documents for which all of the name counts: as an address, as the end of one, or as a title. */
function findWhole({ text, host }: Reading, { pages, titles }: Indexes): string[] {
  const address = toAddress(text);
  const addressed = firstFit([
    () => (host ? findPage(pages(), toAddress(host + text)) : []),
    () => findPage(pages(), address),
    () => pages().endingWith(address),
  ]);
  if (text.startsWith("/")) return addressed;
  const [titled = [], ...aliased] = titles().map((index) => index.at(text));
  // An empty address is the front page's, which only a `/` names.
  return firstFit([() => unique([...(address === "" ? [] : addressed), ...titled]), () => aliased.flat()]);
}

/** Many sites publish `page.md` as `page/index.html`. */
function findPage(pages: AddressIndex, address: string): string[] {
  return firstFit([() => pages.at(address), () => pages.at(address.replace(/\/index$/i, ""))]);
}

function toAddress(text: string): string {
  return normalizeWrittenPath(`/${text}`).replace(/^\/|\/$|\.html?$/gi, "");
}

function firstFit(rules: Iterable<Rule>): string[] {
  for (const rule of rules) {
    const documents = rule();
    if (documents.length > 0) return documents;
  }
  return [];
}

function unique(documents: readonly string[]): string[] {
  return [...new Set(documents)];
}
