"""A long-lived search process: --system "process:python3 examples/systems/serve.py"."""

import json
import os
import re
import sys
from pathlib import Path


def words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))


def main() -> None:
    folder = Path(os.environ["GIGAMIND_NOTES"])
    notes = [path for path in folder.rglob("*") if path.suffix.lower() in (".md", ".markdown", ".mdx")]
    paths = sorted(path.relative_to(folder).as_posix() for path in notes)
    names = {path: words_of(path) for path in paths}
    bodies = {path: words_of((folder / path).read_text("utf-8", "replace")) for path in paths}
    print(f"indexed {len(paths)} notes", file=sys.stderr)  # Logs go to standard error.

    for line in sys.stdin:
        request = json.loads(line)
        words = words_of(request["query"])
        scores = {path: 3 * len(words & names[path]) + len(words & bodies[path]) for path in paths}
        ranked = sorted((path for path in paths if scores[path]), key=lambda path: -scores[path])
        print(json.dumps({"id": request["id"], "results": ranked[: request["k"]]}), flush=True)


if __name__ == "__main__":
    main()
