"""The baseline for `search` and `audit`: bm25s reads the notes, indexes them, and ranks the dataset's queries.

Usage: python3 bm25s_peer.py NOTES DATASET
"""

import json
import sys
from pathlib import Path

import bm25s

RESULTS = 10
NOTE_SUFFIXES = {".md", ".markdown", ".mdx"}


def main(notes: Path, dataset: Path) -> None:
    paths = sorted(path for path in notes.rglob("*") if path.suffix.lower() in NOTE_SUFFIXES and path.is_file())
    texts = [f"{path.stem}\n{path.read_text(encoding='utf-8', errors='replace')}" for path in paths]
    with dataset.open(encoding="utf-8") as lines:
        queries = [json.loads(line)["query"] for line in lines]

    index = bm25s.BM25()
    index.index(bm25s.tokenize(texts, show_progress=False), show_progress=False)
    terms = bm25s.tokenize(queries, show_progress=False)
    rankings, _ = index.retrieve(terms, k=min(RESULTS, len(paths)), show_progress=False)
    print(len(rankings))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
