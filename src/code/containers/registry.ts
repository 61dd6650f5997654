import { svelte, vue } from "./components.ts";
import type { Container } from "./container.ts";
import { notebook } from "./notebook.ts";

const CONTAINERS: readonly Container[] = [vue, svelte, notebook];

/** `undefined` for a file that is nothing but code. */
export function containerOf(fileName: string): Container | undefined {
  return CONTAINERS.find(({ extension }) => fileName.endsWith(extension));
}
