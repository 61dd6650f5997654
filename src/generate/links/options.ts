import { GigamindError } from "../../io/errors.ts";
import {
  checkChoices,
  checkCount,
  checkNumber,
  checkSeed,
  type RunOptions,
  type WriteOptions,
} from "../../io/options.ts";
import type { VaultOptions } from "../../notes/vault.ts";

const LINK_TYPES = ["wiki", "markdown"] as const;
/** `still-linked` is not among them: it depends on the draw. */
const SKIPPABLE_TAGS = ["dangling", "anchor-is-name", "ambiguous"] as const;
const DEFAULT_REMOVE_RATIO = 0.3;

export type LinkTag = (typeof SKIPPABLE_TAGS)[number];

export interface GenerateLinksOptions extends VaultOptions, RunOptions, WriteOptions {
  /** The folder for the masked copy of the vault. */
  outNotes: string;
  /** The dataset file to write. */
  dataset: string;
  /** From 0 to 1. Defaults to 0.3. */
  removeRatio?: number;
  /** Removes a link from every note that has an eligible one, even past the ratio. */
  atLeastOne?: boolean;
  /** Caps the records for one target, even below the ratio. */
  maxPerTarget?: number;
  /** Defaults to wikilinks alone. */
  linkTypes?: readonly (typeof LINK_TYPES)[number][];
  /** Takes the links with these tags out of the draw. */
  skip?: readonly LinkTag[];
  /** Defaults to 42. */
  seed?: number;
}

export interface LinkSettings {
  removeRatio: number;
  atLeastOne: boolean;
  maxPerTarget: number | undefined;
  linkTypes: (typeof LINK_TYPES)[number][];
  skip: LinkTag[];
  seed: number;
}

export function resolveLinkSettings(options: GenerateLinksOptions): LinkSettings {
  const linkTypes = checkChoices("--link-types", options.linkTypes ?? ["wiki"], LINK_TYPES);
  if (linkTypes.length === 0) throw new GigamindError("--link-types takes wiki, markdown or both.");
  return {
    removeRatio: checkNumber("--remove-ratio", options.removeRatio ?? DEFAULT_REMOVE_RATIO, { min: 0, max: 1 }),
    atLeastOne: !!options.atLeastOne,
    maxPerTarget: options.maxPerTarget === undefined ? undefined : checkCount("--max-per-target", options.maxPerTarget),
    linkTypes,
    skip: checkChoices("--skip", options.skip ?? [], SKIPPABLE_TAGS),
    seed: checkSeed(options.seed),
  };
}

/** The settings as the manifest records them. */
export function describeLinkSettings(settings: LinkSettings): Record<string, unknown> {
  return {
    seed: settings.seed,
    remove_ratio: settings.removeRatio,
    at_least_one: settings.atLeastOne,
    max_per_target: settings.maxPerTarget,
    link_types: settings.linkTypes,
    skip: settings.skip,
  };
}
