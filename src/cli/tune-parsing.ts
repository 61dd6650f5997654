import { setFlagsFromString } from "node:v8";

/**
 * A parser is hundreds of small rules, and V8 would compile a copy of each into every rule that calls it. That takes
 * longer than it saves, on the cores that the parsers need. The setting holds for the whole process, so it is the
 * command line's to make, and not the library's.
 */
export function tuneForParsing(): void {
  setFlagsFromString("--max-inlined-bytecode-size=120");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
}
