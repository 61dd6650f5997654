"""Eighteen engines, which differ as the ones that people choose between do: in terms, weights, chunks and model."""

from collections.abc import Callable

import numpy as np
from dense import Embedder, cosines
from documents import Document
from lexical import Scores, TermCounts, four_grams, words

FUSED_DEPTH = 50
FUSION_CONSTANT = 60


def run_engines(documents: list[Document], queries: list[str], embedder: Embedder) -> dict[str, Scores]:
    whole = [document.titled(document.body) for document in documents]
    stemmed = TermCounts(queries, whole)
    asked, vectors = embedder.embed(queries), embedder.embed(whole)

    def bm25(texts: list[str]) -> Scores:
        return TermCounts(queries, texts).bm25()

    engines = {
        "bm25": stemmed.bm25(),
        "bm25 no stems": TermCounts(queries, whole, words).bm25(),
        "bm25 split at spaces": TermCounts(queries, whole, str.split).bm25(),
        "bm25 4-grams": TermCounts(queries, whole, four_grams).bm25(),
        "bm25 b=0": stemmed.bm25(b=0),
        "bm25 k1=0": stemmed.bm25(k1=0.01),
        "bm25 no idf": stemmed.bm25(use_idf=False),
        "tf-idf": stemmed.tf_idf(),
        "bm25 title x3": bm25([f"{document.title} " * 3 + document.body for document in documents]),
        "bm25 200 characters": bm25([f"{document.title} {document.body[:200]}" for document in documents]),
        "bm25 chunks of 30": by_best_chunk(documents, 30, bm25),
        "bm25 chunks of 120": by_best_chunk(documents, 120, bm25),
        "dense": cosines(asked, vectors),
        "dense 64 dimensions": cosines(asked[:, :64], vectors[:, :64]),
        "dense 48 tokens": cosines(asked, embedder.embed(whole, 48)),
        "dense chunks": by_best_chunk(documents, 120, lambda texts: cosines(asked, embedder.embed(texts))),
    }
    engines["hybrid"] = fuse(engines["bm25"], engines["dense"])
    engines["hybrid chunks"] = fuse(engines["bm25 chunks of 120"], engines["dense chunks"])
    return engines


def by_best_chunk(documents: list[Document], size: int, score: Callable[[list[str]], Scores]) -> Scores:
    """Scores chunks of so many words, and gives each document the score of its best."""
    chunks: list[str] = []
    first_chunks: list[int] = []
    for document in documents:
        first_chunks.append(len(chunks))
        body = document.body.split()
        chunks += [document.titled(" ".join(body[start : start + size])) for start in range(0, len(body) or 1, size)]
    return np.maximum.reduceat(score(chunks), first_chunks, axis=1)


def fuse(*engines: Scores) -> Scores:
    """Reciprocal rank fusion."""
    fused = np.zeros(engines[0].shape)
    for scores in engines:
        ranks = np.argsort(np.argsort(-scores, kind="stable"))
        fused += ((ranks < FUSED_DEPTH) & (scores > 0)) / (FUSION_CONSTANT + ranks)
    return fused
