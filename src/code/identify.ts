// Which language a file on disk is in. Its name mostly tells. A script's `#!` line and a container's text tell the rest.

import { extname } from "node:path";
import { decodeText } from "../io/encoding.ts";
import { MAX_SOURCE_BYTES } from "../io/limits.ts";
import { readInputFile, readOpening } from "../io/read.ts";
import type { Container } from "./containers/container.ts";
import { containerOf } from "./containers/registry.ts";
import { isBuiltIn, languageOfFile, languageRunBy } from "./registry.ts";

/** Kernels read no more of a `#!` line. */
const FIRST_LINE_BYTES = 256;
const SHEBANG = /^\ufeff?#!(.*)/;
/** What stands before the program in `#!/usr/bin/env -S TZ=UTC node`. */
const LAUNCHER = /^(?:env|npx|-.*|.*=.*)?$/;

/** Programming languages that we have no handler for. Data, markup and settings are no source code. */
const OTHER_SOURCE_EXTENSIONS = new Set(
  `adb ads asm astro bash bat c c++ cc cjsx clj cljc cljs cmd cob coffee cpp cr cs cu cuh cxx dart el elm erl ex exs f f03
  f08 f90 f95 fish fs fsx gleam groovy h h++ hh hpp hrl hs hx hxx jl kt kts lisp lua m ml mli mm nim pas php pl pm ps1 pxd
  pyx r rake rb rkt rs s scala scm sh sol sql sv swift tcl v vb vhd zig zsh`.split(/\s+/),
);

/** A file that a handler reads, or source code that none does: `unread` is then its extension, or `#!` and its program. */
export type Identity = { language: string; unread?: undefined } | { language?: undefined; unread: string };

/** `undefined` for a file that is no source code. */
export function identifySource(file: string): Identity | undefined {
  const language = languageOfFile(file);
  if (language !== undefined) return { language };
  const extension = extname(file);
  const container = containerOf(file);
  if (container) {
    // A handler that a user registered expects nothing but code.
    const inside = languageInside(file, container);
    return isBuiltIn(inside) ? { language: inside } : { unread: extension };
  }
  if (extension === "") return identifyScript(file);
  return OTHER_SOURCE_EXTENSIONS.has(extension.slice(1).toLowerCase()) ? { unread: extension } : undefined;
}

/** A file that can't be read gets the usual language, and so gets its warning when it is parsed. */
function languageInside(file: string, { unpack, usualLanguage }: Container): string {
  const read = readInputFile(file, MAX_SOURCE_BYTES);
  const text = "problem" in read ? undefined : decodeText(read.bytes)?.text;
  const contents = text === undefined ? undefined : unpack(text);
  return contents && "language" in contents ? contents.language : usualLanguage;
}

function identifyScript(file: string): Identity | undefined {
  const words = SHEBANG.exec(readOpening(file, FIRST_LINE_BYTES))?.[1]?.split(/\s+/) ?? [];
  const program = words.map((word) => word.replace(/^[^=]*\//, "")).find((word) => !LAUNCHER.test(word));
  if (program === undefined) return undefined;
  const language = languageRunBy(program);
  return language === undefined ? { unread: `#!${program}` } : { language };
}
