import { jsonLine, mapLazily } from "../../io/write.ts";
import type { ExportFormat } from "./format.ts";

/** MTEB loads a dataset by these three configs. */
const DATASET_CARD = `---
task_categories:
  - text-retrieval
configs:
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
        path: queries.jsonl
---

A retrieval test set in BEIR's layout, exported by gigamind-eval. The corpus holds the full text of the notes.
`;

/** BEIR reads its qrels with Python's `csv` module. */
function quote(field: string): string {
  return /["\t\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
}

export const beir: ExportFormat = ({ topics, judgments, documents }) => ({
  "corpus.jsonl": mapLazily(documents(), ({ path, title, body }) => jsonLine({ _id: path, title, text: body })),
  "queries.jsonl": mapLazily(topics, ({ id, text }) => jsonLine({ _id: id, text })),
  "qrels/test.tsv": [
    "query-id\tcorpus-id\tscore\n",
    ...judgments.map(({ id, note, grade }) => `${quote(id)}\t${quote(note)}\t${grade}\n`),
  ],
  "qrels/test.jsonl": mapLazily(judgments, ({ id, note, grade }) =>
    jsonLine({ "query-id": id, "corpus-id": note, score: grade }),
  ),
  "README.md": DATASET_CARD,
});
