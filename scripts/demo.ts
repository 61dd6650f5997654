// `npm start`: makes the three datasets from the examples, scores the built-in systems, and says where the reports are.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const OUT = "eval/demo";

function run(command: string): void {
  console.log(`\n$ gigamind eval ${command}`);
  const { status } = spawnSync(process.execPath, ["dist/cli/main.js", "eval", ...command.split(" ")], {
    stdio: "inherit",
  });
  if (status !== 0) process.exit(status ?? 1);
}

function readRecords<T>(dataset: string): T[] {
  return readFileSync(`${OUT}/${dataset}`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

run(`generate-queries --notes examples/vault --out ${OUT}/queries.jsonl --kinds all`);
const queries = readRecords<{ kind: string; query: string; expected_notes: string[] }>("queries.jsonl");
for (const kind of new Set(queries.map((record) => record.kind))) {
  const { query, expected_notes } = queries.find((record) => record.kind === kind) as (typeof queries)[number];
  console.log(`    ${kind.padEnd(9)} ${query} → ${expected_notes[0]}`);
}

run(`generate-links --notes examples/vault --out-notes ${OUT}/notes --dataset ${OUT}/links.jsonl`);
for (const link of readRecords<{ source_note: string; anchor: string; expected_links: string[] }>("links.jsonl").slice(
  0,
  3,
)) {
  console.log(`    ${link.source_note}: "${link.anchor}" → [[${link.expected_links[0]}]]`);
}

run(`generate-entities --source examples/code --out ${OUT}/entities.jsonl`);
run(`search --dataset ${OUT}/queries.jsonl --notes examples/vault --out ${OUT}/search`);
run(`links --dataset ${OUT}/links.jsonl --notes ${OUT}/notes --out ${OUT}/links`);
run(`entities --dataset ${OUT}/entities.jsonl --source examples/code --out ${OUT}/entities`);

console.log("\nOpen a report in a browser:");
for (const task of ["search", "links", "entities"]) console.log(`  ${resolve(OUT, task, "report.html")}`);
