import { isDeepStrictEqual } from "node:util";
import { isObject } from "../../io/json-values.ts";
import type { Problem } from "../../io/warnings.ts";
import { countOf } from "../../text/counts.ts";
import { excerpt } from "../../text/fold.ts";
import { malformed, type Reply, readReply, refuseAdmittedFailure, refuseError } from "../reply.ts";
import { type FoundMapping, findMapping, type Identify, listListPaths, NO_FIELD } from "./find-mapping.ts";
import { DETAILS, keysOf, listAt, type Mapping, mapResult, valueAt } from "./mapping.ts";
import { PlainText, readNames } from "./plain-text.ts";

/** So many replies that name notes settle the mapping, and so many full ones that name none end the search for it. */
const TELLING_REPLIES = 5;
const FRUITLESS_REPLIES = 10;
const PIN_ADVICE = "Say where they are in a config, as in results: { list: hits, note: path }";

/** A reply that waits for the mapping to be found. */
interface Held {
  raw: unknown;
  /** `empty`: it may just have found nothing. */
  sort: "telling" | "fruitless" | "empty";
  resolve(reply: Reply): void;
  reject(error: unknown): void;
}

/** Puts one system's replies into the form that tasks read: as they come, by the user's mapping, or by one that it finds. */
export class ReplyReader {
  /** The mapping, if it had to be found. */
  found: FoundMapping | undefined;
  private readonly given: Mapping;
  private readonly identify: Identify | undefined;
  private held: Held[] = [];
  private mapping: Mapping | undefined;
  /** Once a system has answered in our own form, another form is a fault and no mapping is sought. */
  private isNative: boolean;
  private hasReadText = false;
  private readonly seenFields = new Set<string>();
  private resultsWithoutPassage = 0;

  /** `identify` is for a task whose results name documents. Any other has only its list mapped. */
  constructor(given: Mapping | undefined, identify: Identify | undefined) {
    const { list, note } = given ?? {};
    this.given = given ?? {};
    this.identify = identify;
    this.isNative = !identify && list === undefined;
    if (list !== undefined && (note !== undefined || !identify)) this.mapping = identify ? given : { list };
  }

  /** A promise means that the reply is held until more have come, or until `finish`. Don't wait for it before asking on. */
  read(sent: unknown): Reply | Promise<Reply> {
    if (sent instanceof PlainText) {
      const results = readNames(sent.text, this.identify, this.given.empty);
      this.hasReadText ||= results.length > 0;
      return { results };
    }
    refuseError(sent);
    // A path starts at the envelope if it names it, as one that was found does.
    const [firstKey] = keysOf((this.given.list ?? "results").replace(/\?$/, ""));
    const raw = firstKey === "results" ? sent : withoutEnvelope(sent);
    const isNative = !this.mapping && (this.isNative || !this.needsMapping(raw));
    const isLone = this.isLoneResult(raw);
    // In our own form only `error` says so, unless the list is empty: that may be any engine's.
    if (!isNative || isLone || (this.identify && listAt(raw, "results")?.length === 0)) refuseAdmittedFailure(raw);
    if (this.mapping) return this.map(raw, this.mapping);
    if (isNative) {
      const reply = readReply(isLone ? [raw] : raw);
      this.isNative ||= reply.results.length > 0;
      return reply;
    }
    const sort = this.sortOf(raw);
    const promise = new Promise<Reply>((resolve, reject) => this.held.push({ raw, sort, resolve, reject }));
    const count = (wanted: Held["sort"]): number => this.held.filter((held) => held.sort === wanted).length;
    if (sort !== "empty" && (count("telling") >= TELLING_REPLIES || count("fruitless") >= FRUITLESS_REPLIES))
      this.finish();
    return promise;
  }

  /** Reads the replies that are held, with what can be told from them. */
  finish(): void {
    const { held, identify } = this;
    if (held.length === 0 || !identify) return;
    this.held = [];
    const full = held.filter(({ sort }) => sort !== "empty").map(({ raw }) => raw);
    const outcome = findMapping(full, this.given, identify);
    if ("mapping" in outcome) this.mapping = this.found = outcome.mapping;
    const example = excerpt(JSON.stringify(full[0] ?? held[0]?.raw), 300);
    const { note } = this.given;
    const explain = (problem: string): string =>
      problem === NO_FIELD && note ? `no list has names of notes at "${note}"` : problem;
    const faultOf = (problem: string): Error =>
      new Error(
        full.length === 0
          ? `every reply is empty, as in ${example}. Check that the system has indexed these files, and is sent the query`
          : `malformed reply: can't find the results, as ${explain(problem)}: ${example}. ${PIN_ADVICE}`,
      );
    for (const { raw, resolve, reject } of held) {
      try {
        if ("mapping" in outcome) resolve(this.map(raw, outcome.mapping));
        // Its other replies needed no mapping, so this one has just found nothing.
        else if (isBareEmptyList(raw) && (this.hasReadText || this.isNative)) resolve({ results: [] });
        else throw faultOf(outcome.problem);
      } catch (error) {
        reject(error);
      }
    }
  }

  findProblems(): Problem[] {
    const { given, seenFields, resultsWithoutPassage } = this;
    // A path that never led anywhere is most likely misspelt.
    const unused = DETAILS.filter((field) => given[field] && seenFields.size > 0 && !seenFields.has(field));
    const problems = unused.map((field) => ({
      code: "unused-mapping",
      message: `no result has "${given[field]}", its results.${field}`,
    }));
    if (!given.text || !seenFields.has("text") || resultsWithoutPassage === 0) return problems;
    const message = `"${given.text}" is missing in ${countOf(resultsWithoutPassage, "result")}; each stands for its whole note, which raises passage_recall`;
    return [...problems, { code: "missing-text", message }];
  }

  /** Output with a JSON value for each result is no list when there is just one. */
  private isLoneResult(raw: unknown): boolean {
    return isObject(raw) && !("results" in raw) && typeof raw.note === "string" && !!this.identify?.(raw.note);
  }

  private needsMapping(raw: unknown): boolean {
    const own = isObject(raw) && "results" in raw ? raw.results : raw;
    if (typeof own !== "object" || own === null) return false;
    if (!Array.isArray(own)) return true;
    const { empty: _, ...paths } = this.given;
    const isForeign = (result: unknown): boolean =>
      Array.isArray(result) || (isObject(result) && typeof result.note !== "string");
    return own.length > 0 && (Object.keys(paths).length > 0 || own.some(isForeign));
  }

  private sortOf(raw: unknown): Held["sort"] {
    const outcome = findMapping([raw], this.given, this.identify as Identify);
    if ("mapping" in outcome || outcome.problem !== NO_FIELD) return "telling";
    const lists = listListPaths(raw).map((list) => listAt(raw, list));
    const holdsResults = lists.some((list) => list?.some(isObject));
    return !holdsResults && lists.some((list) => list?.length === 0) ? "empty" : "fruitless";
  }

  private map(raw: unknown, mapping: Mapping): Reply {
    const { list, note } = mapping;
    const bare = withoutEnvelope(raw);
    const results = Array.isArray(bare) && bare.length === 0 ? bare : listAt(raw, list as string);
    // A reply to several searches at once has an error in the place of the one that failed.
    if (!results?.length) refuseError(valueAt(raw, (list as string).replace(/\.[^.]*$/, "")));
    if (!results) throw malformed(`a list at "${list}"`, raw);
    if (this.given.list === undefined) refuseSecondList(raw, list as string);
    if (note === undefined) return { ...(isObject(raw) && raw), results };
    const mapped = results.map((result) => mapResult(result, { ...mapping, note }));
    for (const result of mapped) {
      for (const field of Object.keys(result)) if (result[field] !== "") this.seenFields.add(field);
      if (!("text" in result || "start" in result)) this.resultsWithoutPassage++;
    }
    return { results: mapped };
  }
}

/** An error may hold an empty list too, but beside a code or a message. */
function isBareEmptyList(raw: unknown): boolean {
  return isObject(raw) && isDeepStrictEqual(Object.values(raw), [[]]);
}

/** The list that a module returns travels as `{id, results}`, of which its author knows nothing. */
function withoutEnvelope(raw: unknown): unknown {
  const isEnvelope = isObject(raw) && Object.keys(raw).join() === "id,results" && Array.isArray(raw.results);
  return isEnvelope ? raw.results : raw;
}

/** A list that was found in a batch of one may be the first of several, such as one for each field that matched. */
function refuseSecondList(raw: unknown, list: string): void {
  const second = list.replace(/(?<=^|\.)0(?=\.|$)/, "1");
  if (second === list || !listAt(raw, second)?.length) return;
  throw new Error(
    `the reply has results at both "${list}" and "${second}". Merge them into one ranking, or name one as results.list in a config`,
  );
}
