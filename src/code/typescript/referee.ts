// Lists the entities of sources as the TypeScript parser sees them. ../compiler-process.ts describes its input and
// output. Its arguments are the folder of the typescript package, and the language.
import { createRequire } from "node:module";
import type TS from "typescript";
import type { Entity } from "../entity.ts";
import type { Problem } from "../language.ts";
import { RefereeText } from "./referee-text.ts";
import { RefereeWalk } from "./referee-walk.ts";

const [typescriptFolder = "", language] = process.argv.slice(2);
const ts: typeof TS = createRequire(import.meta.url)(typescriptFolder);
/** One file alone, with no library and no import followed. */
const OPTIONS: TS.CompilerOptions = {
  noLib: true,
  noResolve: true,
  allowJs: true,
  types: [],
  target: ts.ScriptTarget.Latest,
};

/**
 * What TypeScript objects to, although JavaScript has it and the tree is whole: `0755`, `"\033"`, `"\8"`, `089` and
 * `a?.#b`.
 */
const VALID_IN_JAVASCRIPT = new Set([1121, 1487, 1488, 1489, 18030]);
const HTML_COMMENT = /^[ \t]*(?:<!--|-->)/;
/** Each costs another parse of the file. A script has two. */
const MAX_HTML_COMMENTS = 20;

type Answer = { entities: Entity[] } | { problem: Problem };

/** TypeScript gives syntax errors only through a program, so this makes one whose host has that file and no other. */
function firstSyntaxError(file: TS.SourceFile): TS.DiagnosticWithLocation | undefined {
  const host: TS.CompilerHost = {
    getSourceFile: () => file,
    getDefaultLibFileName: () => "lib.d.ts",
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
    fileExists: () => false,
    readFile: () => undefined,
    writeFile: () => {},
  };
  const errors = ts.createProgram([file.fileName], OPTIONS, host).getSyntacticDiagnostics(file);
  return errors.find(({ code }) => language !== "javascript" || !VALID_IN_JAVASCRIPT.has(code));
}

/** The extension tells TypeScript whether the source may have types and JSX. */
function parseAs(extension: string, text: string, htmlComments = 0): Answer {
  const settings = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const setParentNodes = true;
  const file = ts.createSourceFile(`/source${extension}`, text, settings, setParentNodes);
  const fileText = new RefereeText(ts, file);
  const error = firstSyntaxError(file);
  if (!error) return { entities: new RefereeWalk(ts, fileText).entitiesOf(file) };
  const mended = language === "javascript" && htmlComments < MAX_HTML_COMMENTS && mendHtmlComment(text, error.start);
  if (mended) return parseAs(extension, mended, htmlComments + 1);
  const cause = ts.flattenDiagnosticMessageText(error.messageText, " ");
  return { problem: { code: "syntax-error", message: `line ${fileText.lineAt(error.start)}: ${cause}` } };
}

/** TypeScript doesn't know that `<!--` and `-->` open a comment. If the line at fault starts with one, it gets a `//`. */
function mendHtmlComment(text: string, fault: number): string | undefined {
  const lineStart = text.lastIndexOf("\n", fault - 1) + 1;
  const rest = text.slice(lineStart);
  return HTML_COMMENT.test(rest) ? `${text.slice(0, lineStart)}// ${rest}` : undefined;
}

function answer(extension: string, text: string): Answer {
  try {
    if (language === "javascript") return parseAs(/^\.[cm]js$/.test(extension) ? extension : ".jsx", text);
    if (/\.(?:[cm]?ts|tsx)$/.test(extension)) return parseAs(extension, text);
    // Without a telling extension, `<T>` may be a cast or an element.
    const plain = parseAs(".ts", text);
    return "entities" in plain ? plain : parseAs(".tsx", text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { problem: { code: "too-deep", message: "is nested too deeply for TypeScript" } };
  }
}

/** Standard input comes in chunks, each of which may hold part of a request or several whole ones. */
async function* requests(): AsyncGenerator<{ extension: string; text: string }> {
  let chunks: Buffer[] = [];
  /** How many bytes the current request still lacks. Joining its chunks sooner would copy them many times. */
  let missing = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    missing -= chunk.length;
    if (missing > 0) continue;
    let pending = Buffer.concat(chunks);
    for (let headerEnd = pending.indexOf("\n"); headerEnd >= 0; headerEnd = pending.indexOf("\n")) {
      const [length, extension = ""] = pending.toString("utf8", 0, headerEnd).split(" ");
      const end = headerEnd + 1 + Number(length);
      missing = end - pending.length;
      if (missing > 0) break;
      yield { extension, text: pending.toString("utf8", headerEnd + 1, end) };
      pending = pending.subarray(end);
    }
    chunks = [pending];
  }
}

/** Waits until the line is written, so that the answers before a crash are not lost with it. */
function print(line: string): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write(`${line}\n`, resolve));
}

await print(`ready TypeScript ${ts.version}`);
for await (const { extension, text } of requests()) await print(JSON.stringify(answer(extension, text)));
