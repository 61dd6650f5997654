"""Scores every engine on a dataset. It shares no code with the package, whose queries it judges."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from dense import Embedder
from documents import read_documents
from engines import run_engines
from lexical import Scores

MAX_QUERIES = 1000
GAINS = 1 / np.log2(np.arange(2, 12))
# Enough to leave ten once a query's ignored notes are taken out.
RANKING_DEPTH = 40


@dataclass(frozen=True)
class Query:
    id: str
    text: str
    expected: list[str]
    ignored: list[str]


def score_engines(folder: Path, dataset: Path, embedder: Embedder) -> dict[str, Scores]:
    """Each engine's nDCG@10 on each query."""
    documents, queries = read_documents(folder), read_queries(dataset)
    paths = [document.path for document in documents]
    engines = run_engines(documents, [query.text for query in queries], embedder)
    return {
        name: np.array([ndcg(query, row, paths) for query, row in zip(queries, scores, strict=True)])
        for name, scores in engines.items()
    }


def read_queries(dataset: Path) -> list[Query]:
    """The queries that have an answer, or a fixed sample of them."""
    records = (json.loads(line) for line in dataset.read_text(encoding="utf-8").split("\n") if line)
    queries = [
        Query(record["id"], record["query"], record["expected_notes"], record.get("ignore_notes", []))
        for record in records
        if record["expected_notes"]
    ]
    return sorted(queries, key=lambda query: hashlib.sha1(query.id.encode()).digest())[:MAX_QUERIES]


def ndcg(query: Query, scores: Scores, paths: list[str]) -> float:
    best = np.argsort(-scores, kind="stable")[:RANKING_DEPTH]
    ranked = [paths[index] for index in best if scores[index] > 0 and paths[index] not in query.ignored]
    gained = sum(gain for gain, path in zip(GAINS, ranked, strict=False) if path in query.expected)
    return float(gained / GAINS[: len(query.expected)].sum())
