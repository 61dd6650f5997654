import type { Declaration, RoleRule } from "./roles.ts";

/** A variable's kind is that of its value, and an `if` or a loop is a package. */
export const luaRoles: RoleRule = (declaration) => {
  const { kind, detail, text, lead, within } = declaration;
  if ([text, lead].some((code) => /^\s*return\b/.test(code))) return "none";
  if (kind === "Package") return "branch";
  // A function that is passed to a call has the name of what is called.
  if (detail.includes("-> function")) return "none";
  // A branch's variables are its own, or are only assigned to again.
  if (within === "branch")
    return (kind === "Function" || kind === "Method") && !isLocal(declaration) ? undefined : "none";
  return ["Object", "Array", "String", "Number", "Boolean", "Null"].includes(kind ?? "")
    ? "module_variable"
    : undefined;
};

/** Whether a function is kept in a local variable, or in a table that is local to a block. */
function isLocal({ name, lead, file, nameAt }: Declaration): boolean {
  const table = /(\w+)[\w.]*[.:]$/.exec(lead)?.[1];
  const locals = file.slice(0, nameAt + name.length).matchAll(/^([ \t]*)local\s+(?:function\s+)?([\w, ]+)/gm);
  return [...locals].some(
    ([, indent, names = ""]) => names.split(/\W+/).includes(table ?? name) && (table === undefined || indent !== ""),
  );
}
