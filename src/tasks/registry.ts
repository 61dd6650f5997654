import { entities } from "./entities/index.ts";
import { links } from "./links/index.ts";
import { search } from "./search/index.ts";
import type { Task } from "./task.ts";

const ALL = [search, links, entities] as const;

export type TaskName = (typeof ALL)[number]["name"];

/** Every task. */
export const TASKS: readonly Task<TaskName>[] = ALL;

export const TASK_NAMES: readonly TaskName[] = TASKS.map(({ name }) => name);

export function taskNamed(name: TaskName): Task<TaskName> {
  return TASKS.find((task) => task.name === name) as Task<TaskName>;
}
