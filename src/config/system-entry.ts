import { isObject } from "../io/json-values.ts";
import { pathFrom } from "../io/paths.ts";
import type { Adapter } from "../systems/adapter.ts";
import { type NamedSystem, readSystemText } from "../systems/choose-system.ts";
import { joinCommand } from "../systems/command-line.ts";
import { ADAPTERS } from "../systems/registry.ts";
import type { Mapping } from "../systems/replies/mapping.ts";
import { TASKS } from "../tasks/registry.ts";
import { checkPart, expandPart, mistakeAt, type Part, withoutBlanks } from "./check.ts";
import { BUILTIN, entrySchemaOf, systemOptionsShape } from "./schema.ts";
import type { ConfigSource } from "./source.ts";
import { Variables } from "./variables.ts";

const TYPES = [...ADAPTERS.map(({ type }) => type), BUILTIN];

/** A system that is ready to be chosen, and the flags that its entry gives defaults for. */
export type ConfiguredSystem = NamedSystem & { flags: Record<string, unknown> };

/** One entry under `systems`. Its mistakes are found at once, and its variables are read only if it is used. */
export class SystemEntry {
  private readonly name: string;
  private readonly part: Part;
  /** `undefined` for a built-in system. */
  private readonly adapter: Adapter | undefined;

  constructor(source: ConfigSource, name: string, written: unknown) {
    const keys = ["systems", name];
    const value = typeof written === "string" ? toEntry(written) : withoutBlanks(written);
    const types = isObject(value) ? TYPES.filter((type) => type in value) : [];
    if (types.length > 1) throw mistakeAt(source, [...keys, types[1] as string], `can't stand beside ${types[0]}`);
    if (types.length === 0) {
      const [firstKey] = isObject(value) ? Object.keys(value) : [];
      const found = firstKey === undefined ? "" : `, and starts with "${firstKey}" instead`;
      throw mistakeAt(source, keys, `needs one of the keys ${TYPES.join(", ")}${found}.`);
    }
    this.name = name;
    this.part = { source, keys, value };
    this.adapter = ADAPTERS.find(({ type }) => type === types[0]);
    checkPart(entrySchemaOf(this.adapter), this.part);
    if (!this.adapter) checkBuiltin(this.part);
  }

  read(): ConfiguredSystem {
    const { name, adapter, part } = this;
    const { source, keys } = part;
    const type = adapter?.type ?? BUILTIN;
    const variables = new Variables(source);
    const { [type]: written, results, ...others } = expandPart(entrySchemaOf(adapter), part, variables);
    const isFlag = ([key]: [string, unknown]): boolean => key in systemOptionsShape;
    const settings = Object.fromEntries(Object.entries(others).filter((entry) => !isFlag(entry)));
    // An adapter may have rules that span several of its settings.
    if (adapter) expandPart(adapter.settings, { ...part, value: pick(part.value as object, settings) }, variables);
    const target = Array.isArray(written) ? joinCommand(written.map(String)) : (written as string);
    return {
      name,
      adapter,
      target: adapter?.isTargetFile ? pathFrom(source.folder, target) : target,
      settings,
      origin: `${source.placeOf([...keys, type])}: system "${name}"`,
      folder: source.folder,
      mapping: results as Mapping | undefined,
      redact: variables.secrets.redact,
      flags: Object.fromEntries(Object.entries(others).filter(isFlag)),
    };
  }
}

/** An entry may be one line, as `--system` takes it. */
function toEntry(text: string): Record<string, string> {
  const found = readSystemText(text);
  return found ? { [found.adapter.type]: found.target } : { [BUILTIN]: text };
}

function checkBuiltin({ source, keys, value }: Part): void {
  const names = new Set(TASKS.flatMap(({ scoring }) => Object.keys(scoring.baselines)));
  if (names.has((value as Record<string, string>)[BUILTIN] as string)) return;
  const choices = `${[...names].join(", ")}, or one of the keys ${TYPES.slice(0, -1).join(", ")}`;
  throw mistakeAt(source, keys, `is no built-in system. It takes ${choices}`);
}

function pick(value: object, wanted: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(value).filter(([key]) => key in wanted));
}
