import { createHash, type Hash } from "node:crypto";
import type { SearchDocument } from "../../corpus/corpus.ts";
import { type Content, jsonLine, mapLazily } from "../../io/write.ts";
import { EXTRAS_FILE, type Extra, listExtras } from "./beir-extras.ts";
import type { Collection, ExportFormat } from "./format.ts";

/** What the JSON reader of Hugging Face `datasets` takes for a timestamp. */
const TIMESTAMP = /^\d{4}-\d\d-\d\d(?:[T ]\d\d[\d:.]*(?:Z|[+-][\d:]+)?)?$/;
/** That reader settles a column's type by the first 10 MB of a file. This much text may fill them. */
const LENGTH_THAT_SETTLES_TYPES = 2_000_000;

/** MTEB loads a dataset by these three configs. */
const JSON_CONFIGS = `
  - config_name: default
    data_files:
      - split: test
        path: qrels/test.jsonl
  - config_name: corpus
    data_files:
      - split: corpus
        path: corpus.jsonl
  - config_name: queries
    data_files:
      - split: queries
        path: queries.jsonl`;

/** The same as tables, whose columns are read as the types that are stated. One reader has to serve all configs. */
const TABLE_CONFIGS = [
  tableConfig("default", "test", "qrels/test.tsv", { "query-id": "string", "corpus-id": "string", score: "int64" }),
  tableConfig("corpus", "corpus", "corpus.tsv", { _id: "string", title: "string", text: "string" }),
  tableConfig("queries", "queries", "queries.tsv", { _id: "string", text: "string" }),
].join("");

export const beir: ExportFormat = ({ topics, judgments, documents }) => {
  const { corpus, opensWithDates } = lookAtTitles(documents()[Symbol.iterator]());
  // Both are filled as the data is written, which is before the extras and the card are.
  const aliasLines: Extra[] = [];
  const content = createHash("sha256");
  function hashedLine(record: object): string {
    const line = jsonLine(record);
    content.update(line);
    return line;
  }
  return {
    "corpus.jsonl": mapLazily(corpus, ({ path, title, aliases, body }) => {
      if (aliases.length > 0) aliasLines.push({ "corpus-id": path, aliases });
      return hashedLine({ _id: path, title, text: body });
    }),
    "queries.jsonl": mapLazily(topics, ({ id, text }) => hashedLine({ _id: id, text })),
    "qrels/test.tsv": table(["query-id", "corpus-id", "score"], judgments, ({ id, note, grade }) => [
      id,
      note,
      `${grade}`,
    ]),
    "qrels/test.jsonl": mapLazily(judgments, ({ id, note, grade }) =>
      hashedLine({ "query-id": id, "corpus-id": note, score: grade }),
    ),
    ...(opensWithDates && asTables(corpus, topics)),
    [EXTRAS_FILE]: mapLazily(listExtras(topics, aliasLines), jsonLine),
    "README.md": datasetCard(opensWithDates ? TABLE_CONFIGS : JSON_CONFIGS, content),
  };
};

/**
 * Where the titles are all dates, `datasets` would load them from JSON as timestamps. Stating the type doesn't help, as
 * it then appends ` 00:00:00` to each. Such a corpus is written twice, so only there is it kept in memory.
 */
function lookAtTitles(documents: Iterator<SearchDocument>): {
  corpus: Iterable<SearchDocument>;
  opensWithDates: boolean;
} {
  const first: SearchDocument[] = [];
  function* all(): Generator<SearchDocument> {
    yield* first;
    yield* { [Symbol.iterator]: () => documents };
  }
  for (let length = 0; length < LENGTH_THAT_SETTLES_TYPES; ) {
    const next = documents.next();
    if (next.done) break;
    first.push(next.value);
    if (!TIMESTAMP.test(next.value.title)) return { corpus: all(), opensWithDates: false };
    length += next.value.path.length + next.value.body.length;
  }
  return { corpus: [...all()], opensWithDates: true };
}

function asTables(corpus: Iterable<SearchDocument>, topics: Collection["topics"]): Record<string, Content> {
  return {
    "corpus.tsv": table(["_id", "title", "text"], corpus, ({ path, title, body }) => [path, title, body]),
    "queries.tsv": table(["_id", "text"], topics, ({ id, text }) => [id, text]),
  };
}

function* table<Row>(header: string[], rows: Iterable<Row>, fieldsOf: (row: Row) => string[]): Generator<string> {
  yield `${header.join("\t")}\n`;
  for (const row of rows) yield `${fieldsOf(row).map(quote).join("\t")}\n`;
}

/** BEIR reads its qrels with Python's `csv` module. */
function quote(field: string): string {
  return /["\t\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
}

function tableConfig(name: string, split: string, path: string, columns: Record<string, string>): string {
  const features = Object.entries(columns).map(([column, type]) => `\n      - name: ${column}\n        dtype: ${type}`);
  return `
  - config_name: ${name}
    data_files:
      - split: ${split}
        path: ${path}
    na_filter: false
    features:${features.join("")}`;
}

/** `datasets` caches a folder by its name and its card's configs. Without the hash, it would load an earlier export. */
function* datasetCard(configs: string, content: Hash): Generator<string> {
  const description = `\n    description: sha256 ${content.digest("hex")}`;
  yield `---
task_categories:
  - text-retrieval
configs:${configs.replace(/config_name: \w+/g, `$&${description}`)}
---

A retrieval test set in BEIR's layout, exported by gigamind-eval. The corpus holds the full text of the notes.
`;
}
