"""Do generated queries order search engines as people's questions do? Prints the table of docs/trust.md."""

import argparse
import tempfile
from itertools import permutations
from pathlib import Path

from dense import Embedder
from lexical import Scores
from program import find_corpus, generate
from scipy import stats

from scoring import score_engines

# People's questions clearly order two engines if the difference in nDCG@10 is this large and this sure.
MIN_DIFFERENCE = 0.01
MAX_P_VALUE = 0.05


def find_clear_pairs(people: dict[str, Scores]) -> list[tuple[str, str]]:
    """The better engine of each pair comes first."""
    return [
        (better, worse)
        for better, worse in permutations(people, 2)
        if (people[better] - people[worse]).mean() > MIN_DIFFERENCE
        and stats.ttest_rel(people[better], people[worse]).pvalue < MAX_P_VALUE
    ]


def share_alike(scores: dict[str, Scores], pairs: list[tuple[str, str]]) -> float:
    return float(sum(scores[better].mean() > scores[worse].mean() for better, worse in pairs) / len(pairs))


def measure(collection: Path, kinds: str, options: list[str], embedder: Embedder) -> str:
    corpus = find_corpus(collection)
    people = score_engines(corpus, collection / "questions.jsonl", embedder)
    pairs = find_clear_pairs(people)
    if not pairs:
        raise SystemExit(f"{collection} has too few questions to tell any two engines apart.")
    with tempfile.TemporaryDirectory() as out:
        copy, dataset = generate(corpus, kinds, options, Path(out))
        ours = score_engines(copy, dataset, embedder)
        on_copy = people if copy == corpus else score_engines(copy, collection / "questions.jsonl", embedder)
    pick = max(ours, key=lambda engine: ours[engine].mean())
    shortfall = max(scores.mean() for scores in people.values()) - people[pick].mean()
    shares = f"{share_alike(ours, pairs):.0%} | {share_alike(on_copy, pairs):.0%}"
    return f"| {collection.name} | {len(ours[pick])} | {len(pairs)} | {shares} | {pick} | {shortfall:.3f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to the generator.")
    parser.add_argument("collections", nargs="+", type=Path, help="folders with questions.jsonl, and notes/ or source/")
    parser.add_argument("--kinds", default="sentence", help="the kinds to make from notes (default: sentence)")
    arguments, options = parser.parse_known_args()
    embedder = Embedder()
    print("| collection | queries | clear pairs | same order | people on the copy | our pick | its nDCG@10 lost |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for collection in arguments.collections:
        print(measure(collection, arguments.kinds, options, embedder), flush=True)


if __name__ == "__main__":
    main()
