import { existsSync } from "node:fs";
import { memoize } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import { isObject } from "../io/json-values.ts";
import { checkPath } from "../io/option-schemas.ts";
import { pathFrom, pathInside, resolveRealPath } from "../io/paths.ts";
import { describeSystem, type NamedSystems, readSystemText } from "../systems/choose-system.ts";
import type { Task } from "../tasks/task.ts";
import { checkPart, expandPart, mistakeAt, withoutBlanks } from "./check.ts";
import { type ConfigObject, defaultsSchema, outlineSchema } from "./schema.ts";
import { type ConfigSource, type Keys, readConfigFile, sourceOfObject } from "./source.ts";
import { type ConfiguredSystem, SystemEntry } from "./system-entry.ts";
import { holdsVariable, Variables } from "./variables.ts";

export const CONFIG_FILE = "gigamind.yaml";
const OTHER_CONFIG_FILE = "gigamind.yml";
const PATH_KEYS = ["dataset", "notes", "source", "baseline"];
const CORPUS_KEYS = ["notes", "source"];
/** Tells a system that the config describes from the same text after --system, whose paths start elsewhere. */
const IN_PLACE = "config:";

type Options = Record<string, unknown>;

export interface ConfigOptions {
  /** The path of a config file, or what such a file holds. It names systems and gives defaults; other options win. */
  config?: string | ConfigObject;
}

/** Options of which a config may give any, even those that are otherwise required. */
export type Configurable<Own> = Own | (Partial<Own> & Required<ConfigOptions>);

/** The config in the working directory, if there is one. The folders above are not searched, as a config runs programs. */
export function findConfigFile(): string | undefined {
  const found = [CONFIG_FILE, OTHER_CONFIG_FILE].filter((file) => existsSync(file));
  if (found.length > 1) throw new GigamindError(`Found both ${found.join(" and ")}. Keep one, or pass --config.`);
  return found[0];
}

/** Takes a config that is loaded already as it is, so that a command reads its file once. */
export function loadConfig(given: ConfigOptions["config"] | Config | false): Config | undefined {
  if (given === undefined || given === null || given === false) return undefined;
  if (given instanceof Config) return given;
  return new Config(typeof given === "object" ? sourceOfObject(given) : readConfigFile(checkPath("--config", given)));
}

/** A config that has been checked. */
export class Config implements NamedSystems {
  readonly name: string;
  /** In the order in which they were written. */
  readonly systemNames: readonly string[];
  /** Throws if the system needs a variable that isn't set. */
  readonly systemNamed: (name: string) => ConfiguredSystem | undefined;
  private readonly source: ConfigSource;
  private readonly written: Options;

  constructor(source: ConfigSource) {
    this.name = source.name;
    this.source = source;
    this.written = withoutBlanks(source.value ?? {}) as Options;
    checkPart(outlineSchema, { source, keys: [], value: this.written });
    const written = Object.entries(this.written.systems ?? {});
    const entries = new Map(written.map(([name, entry]) => [name, new SystemEntry(source, name, entry)]));
    this.systemNames = [...entries.keys()];
    this.systemNamed = memoize((name) => entries.get(name)?.read() ?? this.describeInPlace(name));
  }

  /** Adds what the options leave out: from the chosen system's entry, the task's section, or else the top level. */
  withDefaults<Given extends object>(options: Given, task: Task): Given {
    const given = withoutBlanks(options) as Options;
    const withSection = { ...this.readDefaults([task.name], given, task), ...given };
    const merged = { ...this.readDefaults([], withSection, task), ...withSection };
    // Writing to the place of the config's baseline is how that baseline is made.
    if (given.baseline === undefined && isWrittenTo(merged.baseline, given.out)) merged.baseline = undefined;
    return merged as Given;
  }

  /** Whether a run with these options would write over the baseline that it names. */
  isBaselineRun({ out, ...others }: { out?: string }, task: Task): boolean {
    return isWrittenTo(this.withDefaults<Options>({ ...others, baseline: undefined }, task).baseline, out);
  }

  /** Ranking may have a dataset of its own. Its notes belong with that dataset, so they apply to no other. */
  withRankDefaults<Given extends { dataset?: unknown }>(options: Given, task: Task): Given {
    if (options.dataset !== undefined) return options;
    const given = withoutBlanks(options) as Options;
    return { ...this.readDefaults(["rank"], given, task), ...given } as Given;
  }

  /** Those of the first task that has any, in its section or at the top level. No other key's variable need be set. */
  firstDatasets(tasks: readonly Task[]): string[] {
    const { source, written } = this;
    for (const { name } of tasks) {
      const own = (written[name] as Options | undefined)?.dataset;
      const part = { source, keys: own === undefined ? [] : [name], value: { dataset: own ?? written.dataset } };
      const { dataset = [] } = expandPart(defaultsSchema, part, new Variables(source));
      const paths = [dataset].flat() as string[];
      if (paths.length > 0) return paths.map((path) => pathFrom(source.folder, path));
    }
    return [];
  }

  /** Adds the time limits and the like that the entry of the chosen system has. */
  withSystemDefaults<Given extends { system?: unknown }>(options: Given): Given {
    const system = typeof options.system === "string" ? this.systemNamed(options.system) : undefined;
    return { ...toOptions(system?.flags ?? {}), ...(withoutBlanks(options) as Given) };
  }

  /** A system's entry with its variables unread, for a look at its switches that can't fail. */
  plainFlagsOf(name: string): Options {
    const entry = (this.written.systems as Options | undefined)?.[name];
    return isObject(entry) ? toOptions(entry) : {};
  }

  /** Reads only what is wanted, so that a variable in a default that a flag replaces need not be set. */
  private readDefaults(keys: Keys, given: Options, task: Task): Options {
    const { source } = this;
    const namesCorpus = CORPUS_KEYS.some((key) => key in given);
    const isWanted = (key: string): boolean =>
      CORPUS_KEYS.includes(key)
        ? !namesCorpus && task.corpora.some(({ option }) => option === key)
        : key in defaultsSchema.shape && !(key in given);
    const section = keys[0] === undefined ? this.written : (this.written[keys[0] as string] ?? {});
    const value = Object.fromEntries(Object.entries(section).filter(([key]) => isWanted(key)));
    // A project with both searches its notes, and has the source for entities.
    if ("notes" in value) delete value.source;
    const { gate, ...others } = expandPart(defaultsSchema, { source, keys, value }, new Variables(source));
    if (typeof others.system === "string")
      others.system = this.nameDefaultSystem(others.system, value.system, keys, task);
    const defaults = toOptions({ ...others, ...(gate as Options) });
    const locate = (written: string): string => pathFrom(source.folder, written);
    for (const key of PATH_KEYS.filter((name) => name in defaults)) {
      const paths = defaults[key] as string | string[];
      defaults[key] = Array.isArray(paths) ? paths.map(locate) : locate(paths);
    }
    return defaults;
  }

  /** What stands for a `system` key's value among the options. */
  private nameDefaultSystem(system: string, written: unknown, keys: Keys, { scoring }: Task): string {
    const names = [...new Set([...this.systemNames, ...Object.keys(scoring.baselines)])];
    if (names.includes(system)) return system;
    // A system without a name is saved in a result by its description.
    if (readSystemText(system) && !holdsVariable(written)) return IN_PLACE + system;
    const advice = holdsVariable(written) ? ". Describe a system that needs a variable under systems" : "";
    throw mistakeAt(this.source, [...keys, "system"], `is none of ${names.join(", ")}${advice}`);
  }

  private describeInPlace(name: string): ConfiguredSystem | undefined {
    const described = name.startsWith(IN_PLACE) ? describeSystem(name.slice(IN_PLACE.length), []) : undefined;
    if (!described) return undefined;
    const { folder } = this.source;
    const target = described.adapter?.isTargetFile ? pathFrom(folder, described.target) : described.target;
    return { ...described, target, origin: `${this.name}: system`, folder, flags: {} };
  }
}

/** A config says `max_drop`, and the library `maxDrop`. */
function toOptions(written: Options): Options {
  const camelCase = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(written).map(([key, value]) => [camelCase(key), value]));
}

/** A baseline is a folder of reports, or the result in one. */
function isWrittenTo(baseline: unknown, out: unknown): boolean {
  if (typeof baseline !== "string" || typeof out !== "string") return false;
  const inside = pathInside(resolveRealPath(out), resolveRealPath(baseline));
  return inside === "" || inside === "result.json";
}
