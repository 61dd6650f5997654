// What a symbol of JavaScript or TypeScript is to us.

import { type Declaration, emptyBrackets, type Role, type RoleRule } from "./roles.ts";

/** Without semicolons, the next `=` may be that of a later variable or property, which starts a line. */
const NEXT_DECLARATION = /\n\s*(?:export|const|let|var)\s|[\w)\]>]\s*\n[ \t]*(?:\w+ )*[#\w$]+ *$/;
/** A function, once brackets are emptied. */
const FUNCTION = /\s*(?:async\s*)?(?:function\b|(?:<[^;]*?>\s*)?(?:\(\)\s*(?::[^=;]*)?|[\w$]+\s*)=>)/.source;
/** What follows the name of something that is set to a function: a type, `=` and the function. */
const FUNCTION_VALUE = new RegExp(String.raw`^[?!]?\s*(?::(?:=>|[^=;])*)?=${FUNCTION}`);
const FUNCTION_MEMBER = new RegExp(String.raw`^\s*:${FUNCTION}`);
const ACCESSOR = /^(?:\w+\s+)*[gs]et\s+[#"'[\p{L}_$]/u;
const LOOK_BACK = 1000;
/** The text before a name in `import { a, b }` or `export { a, b }`. A very long list's opening is out of sight. */
const IN_LIST_OF_NAMES = new RegExp(
  String.raw`\b(?:import(?:\s+[\w$]+\s*,)?|export)\s*(?:type\s*)?\{[^{}]*$|^[\w$\s,]{${LOOK_BACK}}$`,
);
const EXPORTS_OPENING = /^module\.exports\s*=\s*\{/;

export const scriptRoles: RoleRule = (declaration) => {
  const { kind, name, text, lead, rest, within } = declaration;
  if (within === "exports") return isFunctionMember(declaration) ? "function" : "none";
  if (EXPORTS_OPENING.test(text)) return "exports";
  // `declare global` adds no name, just as `declare module "x"` doesn't.
  if (kind === "Module")
    return name === "global" && !/\b(?:namespace|module)\s+global\b/.test(text) ? "block" : undefined;
  if (kind === "Class") return /[=(,]\s*class\s*$/.test(lead) ? "none" : undefined;
  // TypeScript 7 lists the members of an object that has no name as if they were the file's own.
  if (within === undefined && (kind === "Method" || kind === "Property") && !/^\s*=/.test(rest))
    return isFunctionMember(declaration) && isInExports(declaration) ? "function" : "none";
  if (kind === "Property" && ACCESSOR.test(text)) return "method";
  return kind === "Variable" || kind === "Constant" || kind === "Property" ? variableRole(declaration) : undefined;
};

function variableRole({ name, text, lead, before, rest }: Declaration): Role | undefined {
  // A type that a JSDoc comment declares has the kind of a variable.
  if (/^@(?:typedef|callback)\b/.test(text) || /^\s*\/?\*.*@(?:typedef|callback)\b/.test(lead)) return "none";
  if (name === "default" || /^\s*for\b|\bcatch\s*\($/.test(lead)) return "none";
  if (/^\s*(?:export\s+)?import\s[^;]*$/.test(lead) || IN_LIST_OF_NAMES.test(before.slice(-LOOK_BACK))) return "none";
  if (/\btype\s+$/.test(lead)) return "type_alias";
  const value = emptyBrackets(rest);
  const beforeValue = value.split(/=(?!>)/, 1)[0] as string;
  return FUNCTION_VALUE.test(value) && !NEXT_DECLARATION.test(beforeValue) ? "function" : undefined;
}

function isFunctionMember({ kind, text, rest }: Declaration): boolean {
  return kind === "Method" || kind === "Function" ? !ACCESSOR.test(text) : FUNCTION_MEMBER.test(emptyBrackets(rest));
}

function isInExports({ before }: Declaration): boolean {
  const start = before.lastIndexOf("module.exports =");
  return start >= 0 && emptyBrackets(before.slice(start)).replace(EXPORTS_OPENING, "") === "";
}
