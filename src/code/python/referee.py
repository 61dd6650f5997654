"""Lists the entities of Python sources as `ast` sees them. ../compiler-process.ts describes its input and output.

The tree says what is declared and where, and `tokenize` gives the text of each part as it is written. This shares no
logic with the handler, so that their agreement means something. It must run on Python 3.9.
"""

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
# The kinds of token that are no part of any text.
LAYOUT = {"COMMENT", "NL", "NEWLINE", "INDENT", "DEDENT", "ENDMARKER"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# `type X = ...` is new in 3.12. Before that, this is an empty tuple, of which nothing is an instance.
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
        # The start and end of each token, in order.
        self.tokens: list[tuple[int, int]] = []
        self.scan()

    def scan(self) -> None:
        kind = ""
        for token in tokenize.generate_tokens(io.StringIO(self.raw).readline):
            previous, kind = kind, tokenize.tok_name[token.type]
            if kind in LAYOUT or (kind == "ERRORTOKEN" and token.string.isspace()):
                continue
            line, column = token.start
            start = self.line_starts[line - 1] + column
            end = start + len(token.string)
            if previous.endswith("STRING_MIDDLE"):
                # In an f-string's text, tokenize leaves out half of a doubled brace. Stretch the text over it.
                previous_start, _ = self.tokens[-1]
                self.tokens[-1] = (previous_start, start)
            elif self.splits_name(start, end):
                start, _ = self.tokens.pop()
            self.tokens.append((start, end))

    def splits_name(self, start: int, end: int) -> bool:
        """Whether a token goes on with the name before it. Before 3.12, tokenize breaks names at combining marks."""
        if not self.tokens:
            return False
        previous_start, previous_end = self.tokens[-1]
        if previous_end != start or self.raw[start - 1 : start + 1].isascii():
            return False
        return self.raw[previous_start:end].isidentifier()

    def offset(self, line: int, utf8_column: int) -> int:
        """The tree counts columns in bytes, while tokens count them in characters."""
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
        start, end = self.tokens[index]
        return self.raw[start:end]

    def between(self, start: int, end: int) -> str:
        """The tokens of a range, with one space wherever anything lies between two, and for each run within one."""
        parts = []
        previous_end = start
        for token_start, token_end in self.tokens[self.index(start) : self.index(end)]:
            if token_start > previous_end:
                parts.append(" ")
            parts.append(self.raw[token_start:token_end])
            previous_end = token_end
        return re.sub(f"[{SPACE}]+", " ", "".join(parts))

    def text(self, node: ast.AST) -> str:
        return self.between(self.start(node), self.end(node))

    def name(self, node: Definition) -> str:
        """The name as it is written. The node's own is NFKC-normalised."""
        keywords = 2 if isinstance(node, ast.AsyncFunctionDef) else 1
        return self.token(self.index(self.start(node)) + keywords)

    def header(self, node: Definition) -> str:
        """A def or class, up to the colon that opens its body."""
        # The tree has no position for that colon, so go back to it from the body's first statement.
        first_statement = node.body[0]
        # A nested definition's own position is after its decorators, which may hold colons.
        first_decorators = getattr(first_statement, "decorator_list", [])
        body_start = self.start(first_decorators[0] if first_decorators else first_statement)
        index = self.index(body_start) - 1
        while self.token(index) != ":":
            index -= 1
        return self.between(self.start(node), self.tokens[index][0])

    def docstring(self, node: Definition) -> str | None:
        """As `ast.get_docstring`, but for named escapes, and the same in every version of Python."""
        if ast.get_docstring(node, clean=False) is None:
            return None
        statement: Any = node.body[0]
        value = ""
        for index in range(self.index(self.start(statement.value)), self.index(self.end(statement.value))):
            value += literal_value(self.token(index))
        first, *rest = value.expandtabs(8).split("\n")
        indent = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip(SPACE)), default=0)
        return "\n".join([first, *(line[indent:] for line in rest)]).strip(SPACE) or None


def literal_value(literal: str) -> str:
    """A string's value, except that an escape by a character's name stays as written: the handler has no such table."""
    if literal[0] not in "rR":
        # Every escape is matched, so that an escaped backslash before an N is not taken for one by name.
        literal = re.sub(r"\\.", lambda escape: r"\\N" if escape[0] == r"\N" else escape[0], literal)
    return str(ast.literal_eval(literal))


def statements(owner: ast.AST) -> Iterator[ast.stmt]:
    """The statements of one scope in source order, through if, try, with, for, while and match."""
    # Each elif lies inside the one before it, so recursion would overflow on a long chain. The next node is last.
    stack = list(ast.iter_child_nodes(owner))[::-1]
    while stack:
        node = stack.pop()
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, (ast.expr, ast.ClassDef, *FUNCTIONS)):
            stack.extend(list(ast.iter_child_nodes(node))[::-1])


def plain_names(target: ast.expr) -> Iterator[ast.Name]:
    """The names that assigning to a target binds. `a.b` and `a[b]` bind none."""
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
    """`scope` is the names of the classes around it, and `fields` replace the defaults."""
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
    """Each without the calls at its end."""
    names = []
    for decorator in node.decorator_list:
        while isinstance(decorator, ast.Call):
            decorator = decorator.func
        names.append(source.text(decorator))
    return names


def function_entity(source: Source, node: Function, scope: list[str]) -> Entity:
    args = node.args
    parameters = [*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg]
    # A parameter's first token is its name as it is written.
    parameter_names = [source.token(source.index(source.start(parameter))) for parameter in parameters if parameter]
    names = decorators(source, node)
    return entity(
        source.name(node),
        "method" if scope else "function",
        node,
        scope,
        source.header(node),
        docstring=source.docstring(node),
        decorators=names,
        parameters=parameter_names,
        is_async=isinstance(node, ast.AsyncFunctionDef),
        is_static="staticmethod" in names,
    )


def class_kind(node: ast.ClassDef) -> str:
    """No import is followed, so a base is known by its last name: `typing.Protocol[T]` is `Protocol`."""
    bases = {last_part(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases}
    if bases & ENUM_BASES:
        return "enum"
    return "interface" if "Protocol" in bases else "class"


def enum_members(source: Source, node: ast.ClassDef) -> list[str]:
    """The public names that are given a value, once each and in order. An annotation alone gives none."""
    with_values = (statement for statement in statements(node) if getattr(statement, "value", None))
    assigned = (source.text(name) for statement in with_values for name in bound_names(statement))
    return list(dict.fromkeys(name for name in assigned if not name.startswith("_")))


def class_entity(source: Source, node: ast.ClassDef, scope: list[str]) -> Entity:
    kind = class_kind(node)
    return entity(
        source.name(node),
        kind,
        node,
        scope,
        source.header(node),
        docstring=source.docstring(node),
        decorators=decorators(source, node),
        base_classes=[source.text(base) for base in node.bases],
        enum_members=enum_members(source, node) if kind == "enum" else [],
    )


def module_bindings(source: Source, node: Any) -> Iterator[Entity]:
    """The variables and type aliases that one statement of the module declares."""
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
    version = f"Python {sys.version.split()[0]}"
    if sys.version_info < (3, 9):
        sys.exit(f"{version} is too old")
    # Parsing warns of things such as unknown escapes, which would only clutter standard error.
    warnings.simplefilter("ignore")
    print("ready", version, flush=True)
    for header in sys.stdin.buffer:
        length = int(header.split()[0])
        source = sys.stdin.buffer.read(length)
        print(json.dumps(answer(source.decode())), flush=True)


if __name__ == "__main__":
    main()
