// Settings that are a program are only searched, and never run.

/** Captures the quote and the text. One with `$` may hold a variable. */
const STRING = /(["'`])([^\n$]*?)\1/.source;
/** What an object may be the value of: a key, the plug-in that it follows in a list, or the script itself. */
const OWNER = [
  /(?<quote>["']?)\b(?<key>\w[\w.-]{0,40})\k<quote>\s*:/,
  /["'](?<plugin>[@\w/.-]{1,100})["']\)?\s*,/,
  /(?<exported>export default|module\.exports\s*=)/,
];
/** What may stand between the two: a type in a comment, and the opening of a call. */
const WRAPPING = /\s*(?:\/\*[\s\S]{0,300}?\*\/\s*)?(?:\w{0,40}\(\s*){0,4}/;
/** An opening brace with its owner, a string, or any one character. */
const TOKEN = new RegExp(
  `(?:(?:${OWNER.map(({ source }) => source).join("|")})${WRAPPING.source})?\\{|"[^"\\n]*"|'[^'\\n]*'|[^]`,
  "g",
);

/** What stands between two braces. */
export interface ScriptObject {
  /** The key whose value it is. */
  key: string | undefined;
  /** The plug-in whose options it is, as in `["name", { … }]`. */
  plugin: string | undefined;
  /** Its text, without the objects inside it. */
  options: string;
  parts: ScriptObject[];
  /** `inner` is a part of some other value: a key's or a list's. */
  place: "exported" | "outer" | "inner";
}

/** The first string that a script gives a key. */
export function stringInScript(script: string, key: string): string | undefined {
  return new RegExp(`\\b${key}["']?\\s*:\\s*${STRING}`).exec(withoutComments(script))?.[2];
}

/** The strings of the first list that a script gives a key. */
export function stringsInScript(script: string, key: string): string[] {
  const list = new RegExp(`\\b${key}["']?\\s*:\\s*\\[([^\\]]*)`).exec(withoutComments(script))?.[1] ?? "";
  return Array.from(list.matchAll(new RegExp(STRING, "g")), ([, , text]) => text as string);
}

/** A setting of the whole site. Its plug-ins, theme and translations may have a `title` or a `base` of their own. */
export function siteSetting(objects: readonly ScriptObject[], key: string): string | undefined {
  return ["exported", "outer"]
    .flatMap((wanted) => objects.filter(({ place }) => place === wanted))
    .map(({ options }) => stringInScript(options, key))
    .find((value) => value !== undefined);
}

/** In the order of their ends. */
export function listObjects(script: string): ScriptObject[] {
  const objects: ScriptObject[] = [];
  const open: ScriptObject[] = [];
  let openLists = 0;
  for (const { 0: text, groups: { key, plugin, exported } = {} } of withoutComments(script).matchAll(TOKEN)) {
    const around = open.at(-1);
    if (text.endsWith("{")) {
      const isInner = key !== undefined || openLists > 0 || around?.place === "inner";
      const place = exported ? "exported" : isInner ? "inner" : "outer";
      open.push({ key, plugin, options: "", parts: [], place });
      around?.parts.push(open.at(-1) as ScriptObject);
    } else if (text === "}") objects.push(...open.splice(-1));
    else if (around) around.options += text;
    openLists += Number(text === "[") - Number(text === "]");
  }
  return objects;
}

function withoutComments(script: string): string {
  return script.replace(/^[ \t]*\/\/.*/gm, "");
}
