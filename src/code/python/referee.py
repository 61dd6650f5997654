"""Lists the entities of Python sources as `ast` sees them. ../compiler-process.ts describes its input and output."""

from __future__ import annotations

import ast
import bisect
import io
import itertools
import json
import re
import sys
import tokenize
import warnings
from typing import Any, Dict, Iterator, Union

SPACE = " \t\n\f\v"
SIGNATURE_LENGTH = 200
ENUM_BASES = {"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "ReprEnum"}
LAYOUT = {"COMMENT", "NL", "NEWLINE", "INDENT", "DEDENT", "ENDMARKER"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
TYPE_STATEMENT = getattr(ast, "TypeAlias", ())

Entity = Dict[str, Any]
Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]
Definition = Union[Function, ast.ClassDef]


class Source:
    """A file's text and tokens, addressed by character offset."""

    def __init__(self, text: str) -> None:
        self.raw = text
        self.lines = text.split("\n")
        self.line_starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]
        self.tokens: list[tuple[int, int]] = []
        kind = ""
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            previous, kind = kind, tokenize.tok_name[token.type]
            if kind in LAYOUT or (kind == "ERRORTOKEN" and token.string.isspace()):
                continue
            start = self.line_starts[token.start[0] - 1] + token.start[1]
            end = start + len(token.string)
            if previous.endswith("STRING_MIDDLE"):  # tokenize leaves out half of a doubled brace
                self.tokens[-1] = (self.tokens[-1][0], start)
            elif self.splits_name(start, end):
                start = self.tokens.pop()[0]
            self.tokens.append((start, end))

    def splits_name(self, start: int, end: int) -> bool:
        """Before Python 3.12, tokenize breaks a name at each combining mark."""
        if not self.tokens or self.tokens[-1][1] != start or self.raw[start - 1 : start + 1].isascii():
            return False
        return self.raw[self.tokens[-1][0] : end].isidentifier()

    def offset(self, line: int, utf8_column: int) -> int:
        text = self.lines[line - 1]
        column = utf8_column if text.isascii() else len(text.encode()[:utf8_column].decode())
        return self.line_starts[line - 1] + column

    def start(self, node: Any) -> int:
        return self.offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self.offset(node.end_lineno, node.end_col_offset)

    def index(self, offset: int) -> int:
        """The index of the first token that starts at or after the offset."""
        return bisect.bisect_left(self.tokens, (offset,))

    def token(self, index: int) -> str:
        return self.raw[slice(*self.tokens[index])]

    def between(self, start: int, end: int) -> str:
        parts, previous = [], start
        for first, last in self.tokens[self.index(start) : self.index(end)]:
            parts.append((" " if first > previous else "") + self.raw[first:last])
            previous = last
        return re.sub(f"[{SPACE}]+", " ", "".join(parts))

    def text(self, node: ast.AST) -> str:
        return self.between(self.start(node), self.end(node))

    def name(self, node: Definition) -> str:
        """The name as it is written. The node's own is NFKC-normalised."""
        keywords = 2 if isinstance(node, ast.AsyncFunctionDef) else 1
        return self.token(self.index(self.start(node)) + keywords)

    def header(self, node: Definition) -> str:
        """A def or class, up to the colon that opens its body."""
        first = node.body[0]
        index = self.index(self.start((getattr(first, "decorator_list", None) or [first])[0])) - 1
        while self.token(index) != ":":
            index -= 1
        return self.between(self.start(node), self.tokens[index][0])

    def docstring(self, node: Definition) -> str | None:
        if ast.get_docstring(node, clean=False) is None:
            return None
        statement: Any = node.body[0]
        value = ""
        for index in range(self.index(self.start(statement.value)), self.index(self.end(statement.value))):
            piece = self.token(index)
            if piece[0] not in "rR":  # \N{...} stays as written
                piece = re.sub(r"\\.", lambda escape: r"\\N" if escape[0] == r"\N" else escape[0], piece)
            value += ast.literal_eval(piece)
        first, *rest = value.expandtabs(8).split("\n")
        indent = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip(SPACE)), default=0)
        return "\n".join([first, *(line[indent:] for line in rest)]).strip(SPACE) or None


def statements(owner: ast.AST) -> Iterator[ast.stmt]:
    """The statements of one scope, through if, try, with, for, while and match. A long elif chain is deep."""
    stack = list(ast.iter_child_nodes(owner))[::-1]
    while stack:
        node = stack.pop()
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, (ast.expr, ast.ClassDef, *FUNCTIONS)):
            stack.extend(list(ast.iter_child_nodes(node))[::-1])


def plain_names(target: ast.expr) -> Iterator[ast.Name]:
    if isinstance(target, ast.Name):
        yield target
    elif isinstance(target, ast.Starred):
        yield from plain_names(target.value)
    elif isinstance(target, (ast.Tuple, ast.List)):
        for element in target.elts:
            yield from plain_names(element)


def bound_names(statement: ast.stmt) -> list[ast.Name]:
    if isinstance(statement, ast.Assign):
        return [name for target in statement.targets for name in plain_names(target)]
    if isinstance(statement, ast.AnnAssign):
        return list(plain_names(statement.target))
    return []


def last_part(node: ast.expr) -> str | None:
    """`c` for the dotted name `a.b.c`; None for any other expression."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute) and last_part(node.value):
        return node.attr
    return None


def entity(name: str, kind: str, node: ast.stmt, scope: list[str], signature: str, **fields: Any) -> Entity:
    return {
        "name": name,
        "entity_type": kind,
        "qualified_name": ".".join([*scope, name]),
        "line_start": node.lineno,
        "line_end": node.end_lineno,
        "signature": signature if len(signature) <= SIGNATURE_LENGTH else signature[: SIGNATURE_LENGTH - 1] + "…",
        "docstring": None,
        "parent_class": scope[-1] if scope else None,
        "decorators": [],
        "base_classes": [],
        "parameters": [],
        "is_async": False,
        "is_static": False,
        "enum_members": [],
        **fields,
    }


def decorators(source: Source, node: Definition) -> list[str]:
    names = []
    for decorator in node.decorator_list:
        while isinstance(decorator, ast.Call):
            decorator = decorator.func
        names.append(source.text(decorator))
    return names


def function_entity(source: Source, node: Function, scope: list[str]) -> Entity:
    args = node.args
    parameters = [*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg]
    names = decorators(source, node)
    return entity(
        source.name(node),
        "method" if scope else "function",
        node,
        scope,
        source.header(node),
        docstring=source.docstring(node),
        decorators=names,
        parameters=[source.token(source.index(source.start(parameter))) for parameter in parameters if parameter],
        is_async=isinstance(node, ast.AsyncFunctionDef),
        is_static="staticmethod" in names,
    )


def class_entity(source: Source, node: ast.ClassDef, scope: list[str]) -> Entity:
    bases = {last_part(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases}
    kind = "enum" if bases & ENUM_BASES else "interface" if "Protocol" in bases else "class"
    members = []
    if kind == "enum":
        with_values = (statement for statement in statements(node) if getattr(statement, "value", None))
        assigned = (source.text(name) for statement in with_values for name in bound_names(statement))
        members = list(dict.fromkeys(name for name in assigned if not name.startswith("_")))
    return entity(
        source.name(node),
        kind,
        node,
        scope,
        source.header(node),
        docstring=source.docstring(node),
        decorators=decorators(source, node),
        base_classes=[source.text(base) for base in node.bases],
        enum_members=members,
    )


def module_bindings(source: Source, node: Any) -> Iterator[Entity]:
    is_type_statement = isinstance(node, TYPE_STATEMENT)
    names = [node.name] if is_type_statement else bound_names(node)
    is_alias = isinstance(node, ast.AnnAssign) and node.value and last_part(node.annotation) == "TypeAlias"
    kind = "type_alias" if is_type_statement or is_alias else "module_variable"
    signature = source.text(node) if names else ""
    for name in names:
        yield entity(source.text(name), kind, node, [], signature)


def entities(source: Source, owner: ast.AST, scope: list[str]) -> Iterator[Entity]:
    for node in statements(owner):
        if isinstance(node, FUNCTIONS):
            yield function_entity(source, node, scope)
        elif isinstance(node, ast.ClassDef):
            yield class_entity(source, node, scope)
            yield from entities(source, node, [*scope, source.name(node)])
        elif not scope:
            yield from module_bindings(source, node)


def problem(code: str, message: str) -> dict[str, Any]:
    return {"problem": {"code": code, "message": message}}


def answer(text: str) -> dict[str, Any]:
    try:
        tree = ast.parse(text, "<source>")
        return {"entities": list(entities(Source(text), tree, []))}
    except SyntaxError as error:
        code = "too-deep" if error.msg.startswith(("too many nested", "too many levels")) else "syntax-error"
        return problem(code, f"line {error.lineno}: {error.msg}" if error.lineno else error.msg)
    except (RecursionError, MemoryError):  # the parser reports a full stack as a lack of memory
        return problem("too-deep", "is nested too deeply for Python")
    except (ValueError, tokenize.TokenError) as error:
        return problem("syntax-error", str(error))


def main() -> None:
    if sys.version_info < (3, 9):
        sys.exit(f"Python {sys.version.split()[0]} is too old")
    warnings.simplefilter("ignore")
    print("ready", flush=True)
    for header in sys.stdin.buffer:
        source = sys.stdin.buffer.read(int(header.split()[0]))
        print(json.dumps(answer(source.decode())), flush=True)


if __name__ == "__main__":
    main()
