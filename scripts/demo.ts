// `npm start`: makes datasets from the examples, ranks and scores the built-in systems, and says where the reports are.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const OUT = "eval/demo";
const SYSTEMS = ["bm25", "titles", "module:examples/systems/module.mjs"];

interface Query {
  kind: string;
  query: string;
  expected_notes: string[];
}

interface Link {
  source_note: string;
  anchor: string;
  expected_links: string[];
}

function announce(question: string): void {
  console.log(`\n\n${question}\n${"=".repeat(question.length)}`);
}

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

function showQueries(queries: readonly Query[]): void {
  for (const { kind, query, expected_notes } of queries)
    console.log(`    ${kind.padEnd(9)} ${query} → ${expected_notes[0]}`);
}

announce("Which search engine is best on these notes?");
run(`generate-queries --notes examples/vault --kinds sentence --out-notes ${OUT}/copy --out ${OUT}/sentences.jsonl`);
showQueries(readRecords<Query>("sentences.jsonl").slice(0, 3));
const systemFlags = SYSTEMS.map((system) => `--system ${system}`).join(" ");
run(`rank --no-config --dataset ${OUT}/sentences.jsonl --notes ${OUT}/copy ${systemFlags} --out ${OUT}/ranking`);

announce("How well is this code searched?");
run(`generate-code-queries --source examples/code --out-source ${OUT}/source --out ${OUT}/docstrings.jsonl`);
showQueries(readRecords<Query>("docstrings.jsonl").slice(0, 3));
run(`search --no-config --dataset ${OUT}/docstrings.jsonl --source ${OUT}/source --out ${OUT}/code-search`);

announce("Can every note still be found?");
run(`generate-queries --notes examples/vault --kinds all --out ${OUT}/queries.jsonl`);
showQueries([...new Map(readRecords<Query>("queries.jsonl").map((query) => [query.kind, query])).values()]);
run(`search --no-config --dataset ${OUT}/queries.jsonl --notes examples/vault --out ${OUT}/search`);

announce("Does a link suggester put removed links back?");
run(`generate-links --notes examples/vault --out-notes ${OUT}/notes --dataset ${OUT}/links.jsonl`);
for (const { source_note, anchor, expected_links } of readRecords<Link>("links.jsonl").slice(0, 3))
  console.log(`    ${source_note}: "${anchor}" → [[${expected_links[0]}]]`);
run(`links --no-config --dataset ${OUT}/links.jsonl --notes ${OUT}/notes --out ${OUT}/links`);

announce("Does a code indexer list all that is declared?");
run(`generate-entities --source examples/code --out ${OUT}/entities.jsonl`);
run(`entities --no-config --dataset ${OUT}/entities.jsonl --source examples/code --out ${OUT}/entities`);

console.log("\nOpen a report in a browser:");
for (const report of ["ranking", "code-search", "search", "links", "entities"])
  console.log(`  ${resolve(OUT, report, "report.html")}`);
