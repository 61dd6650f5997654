import * as z from "zod";
import {
  choicesOption,
  countOption,
  readOptions,
  seedOption,
  shareOption,
  switchOption,
} from "../../io/option-schemas.ts";
import type { RunOptions, WriteOptions } from "../../io/options.ts";
import type { VaultOptions } from "../../notes/vault.ts";

const LINK_TYPES = ["wiki", "markdown"] as const;
/** `still-linked` is not among them: it depends on the draw. */
const SKIPPABLE_TAGS = ["dangling", "anchor-is-name", "ambiguous", "navigation"] as const;

export type LinkType = (typeof LINK_TYPES)[number];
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
  /** Defaults to both on a site or an export, and else to wikilinks alone. */
  linkTypes?: readonly LinkType[];
  /** Takes the links with these tags out of the draw. */
  skip?: readonly LinkTag[];
  /** Defaults to 42. */
  seed?: number;
}

const optionsSchema = z.object({
  removeRatio: shareOption.default(0.3),
  atLeastOne: switchOption,
  maxPerTarget: countOption.optional(),
  linkTypes: choicesOption(LINK_TYPES)
    .refine((types) => types.length > 0, "takes wiki, markdown or wiki,markdown")
    .optional(),
  skip: choicesOption(SKIPPABLE_TAGS).default([]),
  seed: seedOption,
});

export type LinkSettings = z.output<typeof optionsSchema>;

export function resolveLinkSettings(options: GenerateLinksOptions): LinkSettings {
  return readOptions(optionsSchema, options);
}

/** The settings as the manifest records them. */
export function describeLinkSettings(settings: LinkSettings, linkTypes: readonly LinkType[]): Record<string, unknown> {
  return {
    seed: settings.seed,
    remove_ratio: settings.removeRatio,
    at_least_one: settings.atLeastOne,
    max_per_target: settings.maxPerTarget,
    link_types: linkTypes,
    skip: settings.skip,
  };
}
