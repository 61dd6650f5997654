#!/usr/bin/env node
import { isMainThread, workerData } from "node:worker_threads";
import { supervise } from "./supervise.ts";

// This file runs twice: in the first thread, which answers Ctrl-C, and in a second, which does the work.
if (isMainThread) supervise(new URL(import.meta.url));
else await (await import("./program.ts")).runProgram(workerData);
