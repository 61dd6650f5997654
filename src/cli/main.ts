#!/usr/bin/env node
import { isMainThread, workerData } from "node:worker_threads";
import { supervise, watchOutput } from "./supervise.ts";

// This file runs twice: in the first thread, which answers Ctrl-C, and in a second, which does the work. Help has
// nothing to clean up, and starting that thread would take as long as printing it.
const isHelp = ["--help", "-h", "--version"].includes(process.argv.at(-1) as string);
if (isMainThread) watchOutput();
if (isMainThread && !isHelp) supervise(new URL(import.meta.url));
else await (await import("./program.ts")).runProgram(workerData ?? undefined);
