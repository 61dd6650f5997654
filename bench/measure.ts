import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const PEAK_MEMORY_HOOK = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));
const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

export interface Job {
  program: string;
  args: string[];
  /** Runs before each measurement, and is no part of it. */
  prepare?: () => void;
}

export interface Measurement {
  seconds: number;
  /** Known for Node processes only. */
  megabytes: number | undefined;
}

export function node(...args: string[]): Job {
  return { program: process.execPath, args: ["--require", PEAK_MEMORY_HOOK, ...args] };
}

export function gigamind(...args: string[]): Job {
  return node(CLI, "eval", ...args);
}

export function isInstalled(program: string, ...args: string[]): boolean {
  return spawnSync(program, args, { stdio: "ignore" }).status === 0;
}

export function runOnce({ program, args, prepare }: Job): Measurement {
  prepare?.();
  const start = performance.now();
  const { status, stderr, output } = spawnSync(program, args, {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${status}: ${stderr}`);
  return { seconds, megabytes: Number(String(output[3])) / 1024 || undefined };
}

/** The median time and highest memory of each job. The jobs take turns, so that a busy moment hits them alike. */
export function measure<Name extends string>(jobs: Record<Name, Job>, runs: number): Record<Name, Measurement> {
  const entries = Object.entries<Job>(jobs);
  const rounds = Array.from({ length: runs }, () => entries.map(([, job]) => runOnce(job)));
  const summaries = entries.map(([name], index) => {
    const samples = rounds.map((round) => round[index] as Measurement).sort((a, b) => a.seconds - b.seconds);
    const { seconds } = samples[Math.floor(runs / 2)] as Measurement;
    return [name, { seconds, megabytes: Math.max(...samples.map(({ megabytes = 0 }) => megabytes)) || undefined }];
  });
  return Object.fromEntries(summaries);
}

export const TABLE_HEAD =
  "| job | time | memory | baseline | its time | ratio | at most |\n| --- | --: | --: | --- | --: | --: | --: |";

/** `against` has the most that the ratio may be, and `mostMegabytes` the most memory. Going over either fails the run. */
export function printRow(
  job: string,
  own: Measurement,
  against?: [name: string, baseline: Measurement, limit: number],
  mostMegabytes?: number,
): void {
  const time = ({ seconds }: Measurement): string => `${seconds.toFixed(seconds < 1 ? 3 : 2)} s`;
  const memory = own.megabytes === undefined ? "" : `${Math.round(own.megabytes)} MB`;
  const [name, baseline, limit] = against ?? [];
  const ratio = baseline && own.seconds / baseline.seconds;
  const limits = [judge(ratio, limit, "×"), judge(own.megabytes, mostMegabytes, " MB")].filter(Boolean).join(", ");
  const compared = baseline && ratio ? [name, time(baseline), `${ratio.toFixed(ratio < 2 ? 2 : 1)}×`] : ["", "", ""];
  console.log(`| ${[job, time(own), memory, ...compared, limits].join(" | ")} |`);
}

function judge(value: number | undefined, limit: number | undefined, unit: string): string | undefined {
  if (value === undefined || limit === undefined) return undefined;
  if (value <= limit) return `${limit}${unit}`;
  process.exitCode = 1;
  return `${limit}${unit} (over)`;
}
