import type { Tool } from "@modelcontextprotocol/client";
import { only } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { excerpt } from "../../text/fold.ts";
import { holdsQuestion } from "../template.ts";
import type { McpSpec } from "./settings.ts";
import { findArguments, findMostResults } from "./tool-arguments.ts";
import { findSignOfWriting, soundsLikeWriting, wordsOf } from "./tool-effects.ts";

const MAX_LISTED_TOOLS = 60;
const SEARCHES = /search|^(?:find|query|lookup|retrieve|recall|grep)$/;
const SAYS_IT_SEARCHES = /^(?:[\w-]+ ){0,2}(?:search|find)(?:e?s)?\b/i;
/** A tool with such a word searches for something other than notes, or by something other than their text. */
const SEARCHES_OTHER_THINGS =
  /^(?:tags?|frontmatter|metadata|propert(?:y|ies)|dates?|(?:back)?links?|tasks?|users?|images?|attachments?|web|sql)$/;

export interface ToolCall {
  name: string;
  /** Of its arguments. */
  template: Record<string, unknown>;
  mostResults: number | undefined;
  /** The settings that the user left out. */
  found: Record<string, unknown> | undefined;
}

/** What to call for each request. It is never a tool that may write, and never a guess between two. */
export function chooseTool(tools: readonly Tool[], { origin, settings }: McpSpec): ToolCall {
  const given = (settings.request ?? {}) as Record<string, unknown>;
  const stop = (problem: string, advice: string): never => {
    throw new GigamindError(`${origin}: ${problem}. ${advice}\n${listTools(tools)}`);
  };

  const tool = settings.tool === undefined ? findSearchTool(tools, given, stop) : takeNamedTool(settings.tool);
  function takeNamedTool(name: string): Tool {
    const named = tools.find((other) => other.name === name) ?? stop(`there is no tool ${name}`, "Name one of these.");
    const sign = settings.read_only ? undefined : findSignOfWriting(named);
    if (sign) stop(`${name} may write, as ${sign}, so it is not called`, "If it only reads, add read_only: true.");
    return named;
  }

  const { name } = tool;
  const example = "Give its arguments in a config, as in request: {";
  const { found, missing } = holdsQuestion(given)
    ? { found: undefined, missing: (tool.inputSchema.required ?? []).filter((key) => !Object.hasOwn(given, key)) }
    : (findArguments(tool, given) ?? stop(`can't tell where ${name} takes the query`, `${example} text: "{query}" }`));
  if (missing.length > 0) stop(`${name} also needs ${missing.join(" and ")}`, `${example} ${missing[0]}: … }`);
  const template = { ...found, ...given };
  const isPinned = settings.tool !== undefined && found === undefined;
  return {
    name,
    template,
    mostResults: findMostResults(tool, template),
    found: isPinned ? undefined : { tool: name, ...(found && { request: found }) },
  };
}

function findSearchTool(tools: readonly Tool[], given: object, stop: (problem: string, advice: string) => never): Tool {
  const hasWord = (tool: Tool, pattern: RegExp): boolean => wordsOf(tool.name).some((word) => pattern.test(word));
  const isWritten = holdsQuestion(given);
  const takesRequest = (tool: Tool): boolean =>
    isWritten
      ? Object.keys(given).every((key) => Object.hasOwn(tool.inputSchema.properties ?? {}, key))
      : findArguments(tool, given) !== undefined;
  const namesQuery = (tool: Tool): boolean => isWritten || findArguments(tool, given)?.isQueryNamed === true;

  const usable = tools.filter(
    (tool) =>
      !findSignOfWriting(tool) &&
      !soundsLikeWriting(tool) &&
      !hasWord(tool, SEARCHES_OTHER_THINGS) &&
      takesRequest(tool),
  );
  const byName = usable.filter((tool) => hasWord(tool, SEARCHES));
  const byDescription = usable.filter((tool) => SAYS_IT_SEARCHES.test(tool.description?.trim() ?? ""));
  const tiers = [byName.filter(namesQuery), byDescription.filter(namesQuery), byName];
  const candidates = tiers.find(({ length }) => length > 0) ?? [];
  const names = candidates.map(({ name }) => name);
  const problem =
    names.length === 0 ? "no tool clearly searches and only reads" : `${names.join(" and ")} could each be the search`;
  return only(candidates) ?? stop(problem, `Name the tool in a config, as in tool: ${names[0] ?? "search"}`);
}

function listTools(tools: readonly Tool[]): string {
  if (tools.length === 0) return "The server has no tools.";
  const described = tools.slice(0, MAX_LISTED_TOOLS).map((tool) => {
    const signature = excerpt(`${tool.name}(${Object.keys(tool.inputSchema.properties ?? {}).join(", ")})`, 120);
    return findSignOfWriting(tool) || soundsLikeWriting(tool) ? `${signature} [may write]` : signature;
  });
  const more = tools.length - described.length;
  return `Its tools: ${described.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
