"""Engines that match words: BM25 and tf-idf, over several ways to find a text's terms."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
import Stemmer
from numpy.typing import NDArray
from scipy import sparse

# A row for each query and a column for each text. 0 means no match.
Scores = NDArray[np.float64]
Analyzer = Callable[[str], list[str]]

STOP_WORD_LIST = """
a about after all also an and any are as at be been but by can could did do does for from had has have he her his how
i if in into is it its may more most my no not of on one or other our she should so some such than that the their them
then there these they this those to up was we were what when where which while who why will with would you your
"""
STOP_WORDS = frozenset(STOP_WORD_LIST.split())
stem = cache(Stemmer.Stemmer("english").stemWord)


def words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", text.lower())


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def four_grams(text: str) -> list[str]:
    kept = (word for word in words(text) if word not in STOP_WORDS)
    return [f"_{word}_"[start : start + 4] for word in kept for start in range(max(1, len(word) - 1))]


class TermCounts:
    """How often each term stands in each text and each query."""

    def __init__(self, queries: list[str], texts: list[str], analyze: Analyzer = stems) -> None:
        columns: dict[str, int] = {}
        rows = [Counter(columns.setdefault(term, len(columns)) for term in analyze(item)) for item in texts + queries]
        counts = [count for row in rows for count in row.values()]
        terms = [term for row in rows for term in row]
        matrix = sparse.csr_matrix((counts, terms, np.cumsum([0, *map(len, rows)])), dtype=float)
        self.texts, self.queries = matrix[: len(texts)], matrix[len(texts) :]
        holders = np.bincount(self.texts.indices, minlength=len(columns))
        self.idf = np.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))

    def bm25(self, k1: float = 1.2, b: float = 0.75, use_idf: bool = True) -> Scores:
        weights = self.texts.copy()
        lengths = self.texts.sum(1)
        weights.data /= weights.data + k1 * (1 - b + b * self.for_each_term(lengths) / lengths.mean())
        return self.match(weights, self.idf if use_idf else np.ones_like(self.idf))

    def tf_idf(self) -> Scores:
        weights = self.texts.copy()
        weights.data = (1 + np.log(weights.data)) * self.idf[weights.indices]
        weights.data /= np.sqrt(self.for_each_term(weights.multiply(weights).sum(1)))
        return self.match(weights, self.idf)

    def for_each_term(self, by_text: Scores) -> Scores:
        """Repeats a value of each text for each of its terms, to line up with the sparse matrix's data."""
        return np.repeat(np.asarray(by_text).ravel(), np.diff(self.texts.indptr))

    def match(self, text_weights: sparse.csr_matrix, term_weights: Scores) -> Scores:
        return np.asarray((self.queries @ sparse.diags(term_weights) @ text_weights.T).toarray())
