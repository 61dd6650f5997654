import { alias } from "./alias.ts";
import { anchor } from "./anchor.ts";
import { docstring } from "./docstring.ts";
import { heading } from "./heading.ts";
import { keywords } from "./keywords.ts";
import type { Kind } from "./kind.ts";
import { question } from "./question/index.ts";
import { sentence } from "./sentence.ts";
import { title } from "./title.ts";
import { typo } from "./typo.ts";

/** Every kind that is made from a vault. Where two propose the same topic for a note, the first has it. */
export const KINDS = [title, heading, alias, anchor, keywords, typo, sentence, question] as const;

export type KindName = (typeof KINDS)[number]["name"];

export const KIND_NAMES: readonly KindName[] = KINDS.map(({ name }) => name);

const ALL_KINDS: readonly Kind[] = [...KINDS, docstring];

/** `undefined` for a hand-written record, which may have any kind or none. */
export function kindNamed(name: string | undefined): Kind | undefined {
  return ALL_KINDS.find((kind) => kind.name === name);
}
