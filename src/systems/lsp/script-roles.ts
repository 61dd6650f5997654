// What a symbol of JavaScript or TypeScript is to us.

import type { Range } from "../../corpus/spans.ts";
import { memoizeFew } from "../../io/collections.ts";
import { endOfBrackets, SLASHES } from "./preamble.ts";
import { type Declaration, emptyBrackets, type Role, type RoleRule } from "./roles.ts";

/** Without semicolons, the next `=` may be that of a later variable or property, which starts a line. */
const NEXT_DECLARATION = /\n\s*(?:export|const|let|var)\s|[\w)\]>]\s*\n[ \t]*(?:\w+ )*[#\w$]+ *$/;
/** A function, once brackets are emptied. */
const FUNCTION = /\s*(?:async\s*)?(?:function\b|(?:<[^;]*?>\s*)?(?:\(\)\s*(?::[^=;]*)?|[\w$]+\s*)=>)/.source;
/** What follows the name of something that is set to a function: a type, `=` and the function. */
const FUNCTION_VALUE = new RegExp(String.raw`^[?!]?\s*(?::(?:=>|[^=;])*)?=${FUNCTION}`);
const FUNCTION_MEMBER = new RegExp(String.raw`^\s*:${FUNCTION}`);
const ACCESSOR = /^(?:\w+\s+)*[gs]et\s+[#"'[\p{L}_$]/u;
/** A function that is called or bound at once, when brackets are emptied. */
const USED_FUNCTION = /^\s*:\s*(?:async\s+)?function\b[^{]*\{\}\s*[.(]/;
const EXPORTS_OPENING = /\bmodule\.exports\s*=\s*(?=\{)/g;
/** The braces of `import { a, b }` or `export { a, b }`, up to the closing one. */
const LIST_OF_NAMES = /(?:^|[;{}]|\*\/)[ \t]*(?:import(?:\s+[\w$]+\s*,)?|export)\s*(?:type\s*)?\{[^{}]*/gm;

export const scriptRoles: RoleRule = (declaration) => {
  const { kind, name, text, lead, rest, within } = declaration;
  if (within === "exports") return isFunctionMember(declaration) ? "function" : "none";
  if (/^module\.exports\s*=\s*\{/.test(text)) return "exports";
  // `declare global` adds no name, just as `declare module "x"` doesn't.
  if (kind === "Module")
    return name === "global" && !/\b(?:namespace|module)\s+global\b/.test(text) ? "block" : undefined;
  if (kind === "Class") return /[=(,]\s*class\s*$/.test(lead) ? "none" : undefined;
  // TypeScript 7 lists the members of an object that has no name as if they were the file's own.
  if (within === undefined && (kind === "Method" || kind === "Property") && !/^\s*=/.test(rest))
    return isFunctionMember(declaration) && isInside(findExports, declaration) ? "function" : "none";
  if (kind === "Property" && ACCESSOR.test(text)) return "method";
  return kind === "Variable" || kind === "Constant" || kind === "Property" ? variableRole(declaration) : undefined;
};

function variableRole(declaration: Declaration): Role | undefined {
  const { name, text, lead, rest } = declaration;
  // A type that a JSDoc comment declares has the kind of a variable.
  if (/^@(?:typedef|callback)\b/.test(text) || /^\s*\/?\*.*@(?:typedef|callback)\b/.test(lead)) return "none";
  if (name === "default" || /^\s*for\b|\bcatch\s*\($/.test(lead)) return "none";
  if (/^\s*(?:export\s+)?import\s[^;]*$/.test(lead) || isInside(findListsOfNames, declaration)) return "none";
  if (/\btype\s+$/.test(lead)) return "type_alias";
  const value = emptyBrackets(rest);
  const beforeValue = value.split(/=(?!>)/, 1)[0] as string;
  return FUNCTION_VALUE.test(value) && !NEXT_DECLARATION.test(beforeValue) ? "function" : undefined;
}

function isFunctionMember({ kind, text, rest }: Declaration): boolean {
  if (kind === "Method" || kind === "Function") return !ACCESSOR.test(text);
  const value = emptyBrackets(rest);
  return FUNCTION_MEMBER.test(value) && !USED_FUNCTION.test(value);
}

function isInside(findRanges: (file: string) => Range[], { file, nameAt }: Declaration): boolean {
  return findRanges(file).some(({ start, end }) => start < nameAt && nameAt < end);
}

// A file's symbols come one after another, so only the last file's ranges are kept.
const findListsOfNames = memoizeFew(1, (file: string) =>
  Array.from(file.matchAll(LIST_OF_NAMES), ({ index, 0: { length } }) => ({ start: index, end: index + length })),
);
const findExports = memoizeFew(1, (file: string) =>
  Array.from(file.matchAll(EXPORTS_OPENING), ({ index, 0: { length } }) => ({
    start: index,
    end: endOfBraces(file, index + length),
  })),
);

/** A regular expression may hold any bracket or quote, so where there are several lines their layout is the surer guide. */
function endOfBraces(file: string, start: number): number {
  const isAtMargin = /\S/.test(file.charAt(file.lastIndexOf("\n", start) + 1));
  const end = isAtMargin && /[\r\n]/.test(file.charAt(start + 1)) ? file.indexOf("\n}", start) : -1;
  return end >= 0 ? end : (endOfBrackets(file, start, { comment: SLASHES }) ?? start);
}
