// `${NAME}` in a config's text reads the environment. Whatever is read that way is treated as a secret.
import { GigamindError } from "../io/errors.ts";
import { isObject } from "../io/json-values.ts";
import { Secrets } from "../systems/secrets.ts";
import type { ConfigSource, Keys } from "./source.ts";

/** `$${` stands for `${` itself. */
const VARIABLE = /\$\$\{|\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const BEFORE_QUERY_VALUE = /^https?:\/\/\S*\?\S*=$/i;
const BEFORE_PASSWORD = /^https?:\/\/[^\s/@]*:$/i;

export function holdsVariable(value: unknown): boolean {
  return typeof value === "string" && value.search(VARIABLE) >= 0;
}

/** Fills in the variables of one part of a config, and remembers their values. */
export class Variables {
  readonly secrets = new Secrets();
  private readonly source: ConfigSource;

  constructor(source: ConfigSource) {
    this.source = source;
  }

  /** `keys` lead to `value`. Values are filled in after the YAML is parsed, so they can't change its structure. */
  expand(value: unknown, keys: Keys): unknown {
    if (typeof value === "string") return this.expandText(value, keys);
    if (Array.isArray(value)) return value.map((item, index) => this.expand(item, [...keys, index]));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.expand(item, [...keys, key])]));
  }

  private expandText(text: string, keys: Keys): string {
    let expanded = "";
    let end = 0;
    for (const match of text.matchAll(VARIABLE)) {
      const [written, name, fallback] = match;
      expanded += text.slice(end, match.index);
      end = match.index + written.length;
      const value = name === undefined ? "${" : this.read(name, fallback, keys);
      // In an address, a key's own & or # must not end it.
      const isEscaped = BEFORE_QUERY_VALUE.test(expanded) || (BEFORE_PASSWORD.test(expanded) && text[end] === "@");
      expanded += isEscaped ? encodeURIComponent(value) : value;
    }
    return expanded + text.slice(end);
  }

  private read(name: string, fallback: string | undefined, keys: Keys): string {
    // A value that was read from a file often keeps its line end.
    const value = process.env[name]?.replace(/[\r\n]+$/, "");
    if (value) this.secrets.add(value, `\${${name}}`);
    // CI gives an empty value for a secret that it doesn't have.
    const chosen = value || fallback;
    if (chosen !== undefined) return chosen;
    throw new GigamindError(
      `${this.source.placeOf(keys)}: the environment variable ${name} is ${value === "" ? "empty" : "not set"}.\nSet it, or give it a default: \${${name}:-value}`,
    );
  }
}
