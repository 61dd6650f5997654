"""Can an engine that has indexed the originals be told from a good one? Prints the second table of docs/trust.md."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

from dense import Embedder
from documents import read_documents
from engines import run_engines
from program import find_corpus, generate, run_gigamind

SAMPLE = 300

Item = dict[str, Any]


def find_misses(corpus: Path, copy: Path, dataset: Path, out: Path) -> list[Item]:
    """The queries for which the package's own `bm25` doesn't rank the answer first."""
    run_gigamind("search", "--dataset", dataset, f"--{corpus.name}", copy, "--sample", str(SAMPLE), "--out", out)
    items: list[Item] = json.loads((out / "result.json").read_text(encoding="utf-8"))["items"]
    return [item for item in items if item["rank"] != 1]


def share_found(folder: Path, misses: list[Item], embedder: Embedder) -> dict[str, float]:
    """For each engine, the share of them that it does rank first."""
    documents = read_documents(folder)
    engines = run_engines(documents, [item["query"] for item in misses], embedder)
    return {
        name: sum(
            documents[row.argmax()].path in item["expected_notes"] for item, row in zip(misses, rows, strict=True)
        )
        / len(misses)
        for name, rows in engines.items()
    }


def measure(collection: Path, embedder: Embedder) -> str:
    corpus = find_corpus(collection)
    with tempfile.TemporaryDirectory() as out:
        copy, dataset = generate(corpus, "sentence", [], Path(out))
        misses = find_misses(corpus, copy, dataset, Path(out, "report"))
        if not misses:
            raise SystemExit(f"bm25 misses no query of {collection}.")
        honest = max(share_found(copy, misses, embedder).values())
    leaky = share_found(corpus, misses, embedder)
    return f"| {collection.name} | {len(misses)} | {honest:.0%} | {leaky['bm25']:.0%} | {leaky['dense']:.0%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="+", type=Path, help="folders with notes/ or source/")
    collections = parser.parse_args().collections
    embedder = Embedder()
    print("| collection | misses | best engine on the copy | BM25 on the originals | embeddings on the originals |")
    print("| --- | --- | --- | --- | --- |")
    for collection in collections:
        print(measure(collection, embedder), flush=True)


if __name__ == "__main__":
    main()
