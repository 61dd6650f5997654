import type { Entity, EntityType } from "../../code/entity.ts";
import { addTo } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { absolutePath } from "../../io/paths.ts";
import { withoutTypeArguments } from "../lsp/names.ts";
import { runOnce } from "../run-once.ts";
import type { Connection, ConnectionContext, EntityRequest } from "../system.ts";
import { CtagsProcess, type Tag } from "./ctags-process.ts";
import { createStaticFieldTest } from "./java-fields.ts";

const PROBE_TIMEOUT_MS = 15_000;
/** `--options=NONE` keeps a user's configuration from changing the score. */
const CTAGS = ["ctags", "--quiet", "--options=NONE"] as const;
const TAG_FLAGS = ["--_interactive", "--sort=no", "--fields=NKns"];

/** Ctags has an end line and a parameter list for some languages only, and not in the ground truth's sense. */
const UNSUPPORTED_FIELDS = [
  "line_end",
  "signature",
  "docstring",
  "decorators",
  "base_classes",
  "parameters",
  "is_async",
  "is_static",
  "enum_members",
];

const TYPE_OF_KIND: Readonly<Record<string, EntityType>> = {
  class: "class",
  struct: "class",
  interface: "interface",
  annotation: "interface",
  enum: "enum",
  alias: "type_alias",
  talias: "type_alias",
  type: "type_alias",
  typedef: "type_alias",
  union: "class",
  typealias: "type_alias",
  trait: "interface",
  protocol: "interface",
  prototype: "function",
  subroutine: "function",
  singletonMethod: "method",
  externvar: "module_variable",
  function: "function",
  func: "function",
  generator: "function",
  method: "method",
  methodSpec: "method",
  getter: "method",
  setter: "method",
  const: "module_variable",
  constant: "module_variable",
  define: "module_variable",
  var: "module_variable",
  variable: "module_variable",
};

/** What Ctags needs to be told for a language whose name it spells otherwise, or where it skips declarations. */
const LANGUAGE_FLAGS: Readonly<Record<string, readonly string[]>> = {
  c: ["--language-force=C", "--kinds-C=+px"],
  cpp: ["--language-force=C++", "--kinds-C++=+px"],
  csharp: ["--language-force=C#"],
  "objective-c": ["--language-force=ObjectiveC"],
  shellscript: ["--language-force=Sh"],
};

/** Scopes that are part of a qualified name, and no parent. */
const NAMESPACE_KINDS = ["namespace", "module"];
/** What Ctags calls a struct or namespace that has no name. */
const ANONYMOUS = /^__anon[0-9a-f]+$/;

/** Universal Ctags, with its tags put into the ground truth's terms as fairly as they allow. */
export async function connectCtags({ root }: ConnectionContext): Promise<Connection<EntityRequest>> {
  const probe = (flag: string): Promise<string> =>
    runOnce([...CTAGS, flag], root, AbortSignal.timeout(PROBE_TIMEOUT_MS)).catch(() => "");
  if (!/^json\b/m.test(await probe("--list-features"))) {
    throw new GigamindError(
      "The system ctags needs Universal Ctags with JSON output on PATH. Install universal-ctags.",
    );
  }
  const started: CtagsProcess[] = [];
  const idleByLanguage = new Map<string, CtagsProcess[]>();
  /** No file waits behind another, where a crash or a hang would fail it too. */
  function takeProcess(language: string): CtagsProcess {
    const idle = idleByLanguage.get(language)?.pop();
    if (idle && !idle.failure) return idle;
    const flags = LANGUAGE_FLAGS[language] ?? [`--language-force=${language}`];
    const ctags = new CtagsProcess([...CTAGS, ...TAG_FLAGS, ...flags], root);
    started.push(ctags);
    return ctags;
  }

  return {
    // The first line reads "Universal Ctags 5.9.0, Copyright …".
    version: /^[^,\r\n]+/.exec(await probe("--version"))?.[0],
    async ask(request, signal): Promise<unknown> {
      const ctags = takeProcess(request.language);
      const tags = await ctags.tag(absolutePath(root, request.file), signal);
      addTo(idleByLanguage, request.language, ctags);
      return { results: toEntities(tags, request), unsupported_fields: UNSUPPORTED_FIELDS };
    },
    async close(): Promise<void> {
      await Promise.all(started.map((ctags) => ctags.stop()));
    },
  };
}

function toEntities(tags: readonly Tag[], { language, module_path, source }: EntityRequest): Partial<Entity>[] {
  const lines = language === "php" ? source.split("\n") : [];
  const isStaticField = language === "java" ? createStaticFieldTest(source) : undefined;
  // Go's scopes start with the package, which is no part of a name. Nor is PHP's `namespace App;`.
  let packageDepth = language === "go" ? 1 : 0;
  const localScopes = new Set<string>();
  const entities: Partial<Entity>[] = [];
  for (const tag of tags.map(toPlainNames)) {
    const { scope } = tag;
    const line = lines[tag.line - 1] ?? "";
    if (tag.kind === "namespace" && language === "php")
      packageDepth = line.includes(`${tag.name};`) ? tag.name.split("\\").length : 0;
    const path = scope === undefined ? tag.name : `${scope}.${tag.name}`;
    const scopes = (scope?.split(".") ?? []).slice(packageDepth).filter((name) => !ANONYMOUS.test(name));
    const parent = NAMESPACE_KINDS.includes(tag.scopeKind ?? "") ? undefined : scopes.at(-1);
    const type = tag.kind === "field" && isStaticField?.(tag) ? "module_variable" : typeOf(tag, language, parent);
    const isLocal = scope !== undefined && localScopes.has(scope);
    if (isLocal || type === "function" || type === "method" || type === "module_variable") localScopes.add(path);
    if (isLocal || type === undefined || ANONYMOUS.test(tag.name)) continue;
    entities.push({
      name: tag.name,
      entity_type: type,
      qualified_name: [module_path, ...scopes, tag.name].filter((part) => part !== "").join("."),
      line_start: tag.line,
      parent_class: parent ?? null,
    });
  }
  return entities;
}

/** Ctags writes C++'s `operator<` as `operator <`, keeps a scope's type arguments, and leaves Lua's `Kiln:fire` whole. */
function toPlainNames(tag: Tag): Tag {
  const [, owner, method] = /^([\w.]+):(\w+)$/.exec(tag.name) ?? [];
  if (method) return { ...tag, name: method, scope: owner };
  const name = tag.name.replace(/^operator (?=\W)/, "operator");
  return { ...tag, name, scope: tag.scope && withoutTypeArguments(tag.scope).replace(/::|\\/g, ".") };
}

function typeOf({ kind }: Tag, language: string, parent: string | undefined): EntityType | undefined {
  if (kind === "member") return language === "python" ? "method" : undefined;
  // In PHP, that is what `use` imports.
  if (kind === "alias" && language === "php") return undefined;
  const type = TYPE_OF_KIND[kind];
  if (parent === undefined) return type;
  return type === "function" ? "method" : type === "module_variable" ? undefined : type;
}
