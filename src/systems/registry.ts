import type { Adapter } from "./adapter.ts";
import { commandAdapter } from "./adapters/command.ts";
import { embeddingsAdapter } from "./adapters/embeddings.ts";
import { httpAdapter } from "./adapters/http.ts";
import { lspAdapter } from "./adapters/lsp.ts";
import { mcpAdapter } from "./adapters/mcp.ts";
import { moduleAdapter } from "./adapters/module.ts";
import { processAdapter } from "./adapters/process.ts";
import { runFileAdapter } from "./adapters/run-file.ts";

/** Every way to reach a system outside this package. */
export const ADAPTERS: readonly Adapter[] = [
  moduleAdapter,
  processAdapter,
  commandAdapter,
  lspAdapter,
  mcpAdapter,
  runFileAdapter,
  embeddingsAdapter,
  httpAdapter,
];

/** Whether an adapter can answer a task that does or doesn't rank documents. */
export function canAnswer(adapter: Adapter, isRanking: boolean): boolean {
  return adapter.isRanking === undefined || adapter.isRanking === isRanking;
}

/** All that a system may be, as one phrase: a task's own systems, then the adapters. */
export function listSystemChoices(builtIns: readonly string[], adapters = ADAPTERS): string {
  const choices = [...builtIns, ...adapters.map(({ usage }) => usage)];
  return `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}
