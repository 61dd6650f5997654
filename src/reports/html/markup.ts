import { escapeMarkup } from "../format.ts";

/** Text that is HTML already. Anything else that goes into `html` is escaped. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Markup | string | number | false | undefined | readonly Part[];

export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((source, text, index) => source + render(parts[index - 1]) + text));
}

function render(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join("");
  return part === false || part === undefined ? "" : escapeMarkup(String(part));
}
