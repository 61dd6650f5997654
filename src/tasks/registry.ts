import { entities } from "./entities/index.ts";
import { links } from "./links/index.ts";
import { search } from "./search/index.ts";
import type { Task } from "./task.ts";

export type TaskName = (typeof search | typeof links | typeof entities)["name"];

/** Every task. */
export const TASKS: readonly Task<TaskName>[] = [search, links, entities];

export const TASK_NAMES: readonly TaskName[] = TASKS.map(({ name }) => name);

export function taskNamed(name: TaskName): Task<TaskName> {
  return TASKS.find((task) => task.name === name) as Task<TaskName>;
}
