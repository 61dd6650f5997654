// What we know of languages that have a server. Any other works too, given its extensions.

import { posix } from "node:path";
import type { EntityType } from "../../code/entity.ts";
import { luaRoles } from "./lua-roles.ts";
import { type PreambleSyntax, SLASHES } from "./preamble.ts";
import * as roles from "./roles.ts";
import { scriptRoles } from "./script-roles.ts";

export interface ServedLanguage extends PreambleSyntax {
  /** With their dots. The languages that have a handler list theirs in `src/code/`. */
  extensions?: readonly string[];
  /** The protocol's name for the files of an extension, where it isn't the language's name. */
  protocolIds?: Readonly<Record<string, string>>;
  /** What stands between the parts of a qualified name. Without it a name is never split, since R's may hold dots. */
  separator?: RegExp;
  roleOf?: roles.RoleRule;
  /** The type that an entity's keyword suggests, where our definitions look further: a Python enum is written as a class. */
  declaredAs?(type: EntityType, declaration: string): EntityType | undefined;
}

const HASH = /#.*/y;
const AT_SIGN = /@(?!interface\b)(?:[\p{L}\p{N}_$.:]+|(?=\())/uy;

const PYTHON_DECLARES: Partial<Record<EntityType, EntityType>> = {
  enum: "class",
  interface: "class",
  type_alias: "module_variable",
};

const dotted: ServedLanguage = { comment: SLASHES, decorator: AT_SIGN, separator: /\./ };
const cFamily: ServedLanguage = {
  comment: SLASHES,
  decorator: /(?=\[\[)|__attribute__\s*(?=\()/y,
  separator: /::/,
  roleOf: roles.cRoles,
};
const script: ServedLanguage = {
  ...dotted,
  protocolIds: { ".tsx": "typescriptreact", ".jsx": "javascriptreact" },
  roleOf: scriptRoles,
  declaredAs: (type, declaration) =>
    type === "function" && /^[\w\s]*\b(?:const|let|var)\s/.test(declaration) ? "module_variable" : undefined,
};

/** By the names that users give, which are the protocol's own. */
const LANGUAGES: Readonly<Record<string, ServedLanguage>> = {
  c: { ...cFamily, extensions: [".c", ".h"] },
  clojure: { extensions: [".clj", ".cljs", ".cljc"], comment: /;.*/y },
  cpp: { ...cFamily, extensions: [".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".h"] },
  csharp: { ...dotted, extensions: [".cs"], decorator: /(?=\[)/y },
  dart: { ...dotted, extensions: [".dart"] },
  elixir: { extensions: [".ex", ".exs"], comment: HASH },
  erlang: { extensions: [".erl", ".hrl"], comment: /%.*/y },
  fortran: { extensions: [".f90", ".f95", ".f03", ".f08", ".f", ".F90", ".F"], comment: /!.*/y },
  go: { ...dotted, roleOf: roles.goRoles, declaredAs: (type) => (type === "enum" ? "type_alias" : undefined) },
  groovy: { ...dotted, extensions: [".groovy"] },
  haskell: { extensions: [".hs"], comment: /--.*|\{-[\s\S]*?-\}/y },
  java: { ...dotted, roleOf: roles.javaRoles },
  javascript: script,
  julia: { extensions: [".jl"], comment: HASH, separator: /\./ },
  kotlin: { ...dotted, extensions: [".kt", ".kts"], roleOf: roles.objectRoles },
  lua: { extensions: [".lua"], comment: /--\[\[[\s\S]*?\]\]|--.*/y, separator: /[.:]/, roleOf: luaRoles },
  "objective-c": { ...cFamily, extensions: [".m", ".h"], separator: undefined },
  ocaml: { extensions: [".ml", ".mli"], comment: /\(\*[\s\S]*?\*\)/y },
  perl: { extensions: [".pl", ".pm"], comment: HASH, separator: /::/ },
  php: { extensions: [".php"], comment: SLASHES, decorator: /#(?=\[)/y, separator: /\\|::/, roleOf: roles.phpRoles },
  python: { ...dotted, comment: HASH, roleOf: roles.pythonRoles, declaredAs: (type) => PYTHON_DECLARES[type] },
  r: { extensions: [".R", ".r"], comment: HASH },
  ruby: { extensions: [".rb", ".rake"], comment: HASH, separator: /^self\.|::|\./ },
  rust: { extensions: [".rs"], comment: SLASHES, decorator: /#(?=\[)/y, separator: /::/, roleOf: roles.rustRoles },
  scala: { ...dotted, extensions: [".scala", ".sc"], roleOf: roles.objectRoles },
  shellscript: { extensions: [".sh", ".bash"], comment: HASH },
  swift: { ...dotted, extensions: [".swift"] },
  typescript: script,
  zig: { ...dotted, extensions: [".zig"], decorator: undefined },
};

/** What people also call them. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  "c++": "cpp",
  "c#": "csharp",
  bash: "shellscript",
  sh: "shellscript",
  shell: "shellscript",
};

/** The protocol's name for a language: `C++` is `cpp`. An unknown name stays as it is. */
export function protocolNameOf(language: string): string {
  const lower = language.toLowerCase();
  if (Object.hasOwn(OTHER_NAMES, lower)) return OTHER_NAMES[lower] as string;
  return Object.hasOwn(LANGUAGES, lower) ? lower : language;
}

export function servedLanguage(language: string): ServedLanguage {
  const name = protocolNameOf(language);
  return Object.hasOwn(LANGUAGES, name) ? (LANGUAGES[name] as ServedLanguage) : {};
}

/** What a server is told that a file is. */
export function protocolIdOf(language: string, file: string): string {
  return servedLanguage(language).protocolIds?.[posix.extname(file)] ?? protocolNameOf(language);
}
