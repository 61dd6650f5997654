import type { KindDefinition } from "./kind.ts";
import { alias } from "./kinds/alias.ts";
import { anchor } from "./kinds/anchor.ts";
import { heading } from "./kinds/heading.ts";
import { keywords } from "./kinds/keywords.ts";
import { title } from "./kinds/title.ts";
import { typo } from "./kinds/typo.ts";
import type { QueryKind } from "./options.ts";

export const KINDS: Record<QueryKind, KindDefinition> = { title, heading, alias, anchor, keywords, typo };
