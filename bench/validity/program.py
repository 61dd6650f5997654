"""Runs the built command line."""

import subprocess
from pathlib import Path

PROGRAM = Path(__file__).parents[2] / "dist/cli/main.js"


def run_gigamind(*arguments: str | Path) -> None:
    subprocess.run(["node", PROGRAM, "eval", *arguments, "--quiet"], check=True)


def find_corpus(collection: Path) -> Path:
    return collection / ("source" if (collection / "source").exists() else "notes")


def generate(corpus: Path, kinds: str, options: list[str], out: Path) -> tuple[Path, Path]:
    """Writes into `out`, and gives the folder to search and the dataset."""
    dataset, copy = out / "queries.jsonl", out / "copy"
    if corpus.name == "source":
        command = ["generate-code-queries", "--source", str(corpus), "--out-source", str(copy)]
    else:
        command = ["generate-queries", "--notes", str(corpus), "--kinds", kinds]
        command += ["--out-notes", str(copy)] if "sentence" in kinds else []
    run_gigamind(*command, *options, "--out", dataset)
    return (copy if copy.exists() else corpus), dataset
