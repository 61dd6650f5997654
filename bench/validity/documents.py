"""Reads a folder as a search engine would see it."""

import re
from dataclasses import dataclass
from pathlib import Path

ANCHOR_OR_ESCAPE = re.compile(r'<a name="[^"]*"></a>|\\(?=[^\w\s]|_)')
LINK = re.compile(r"!?\[([^\]]*)\]\([^)]*\)")
TITLE = re.compile(r'---\ntitle: "(.*)"\n---\n|\s*# (.*)\n')


@dataclass(frozen=True)
class Document:
    path: str
    title: str
    body: str

    def titled(self, text: str) -> str:
        """Some of the document's text, under its title."""
        return f"{self.title}. {text}" if self.title else text


def read_documents(folder: Path) -> list[Document]:
    files = sorted(file for file in folder.rglob("*") if file.suffix in (".md", ".py"))
    return [read_document(folder, file) for file in files]


def read_document(folder: Path, file: Path) -> Document:
    text, title = file.read_text(encoding="utf-8"), ""
    if file.suffix == ".md":
        text = LINK.sub(r"\1", ANCHOR_OR_ESCAPE.sub("", text))
        if head := TITLE.match(text):
            title, text = head[1] or head[2] or "", text[head.end() :]
    return Document(file.relative_to(folder).as_posix(), title, text.strip())
