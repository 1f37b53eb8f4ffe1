"""Shell text as a flat run of commands, each with the operator that joins it to the one before.

The grammar nests `a && b 2>&1 | c` the wrong way round, so its lists and pipelines are only used for their order.
"""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

if TYPE_CHECKING:
    from tree_sitter import Language, Node

_PLACEHOLDER = lazy(r"(?<!<)<[A-Za-z][\w./|:-]*+(?: [\w./|-]++){0,5}>")
_OPERATORS = {"&&": "&&", "||": "||", "|": "|", "|&": "|", ";": ";", "&": "&"}
_BLOCKS = ("if_statement", "for_statement", "c_style_for_statement", "while_statement", "case_statement")
_STATEMENTS = ("command", "list", "pipeline", "redirected_statement", "negated_command", "test_command", "subshell")
_LONGEST = 20_000


class Form(StrEnum):
    SIMPLE = "simple"
    ASSIGNMENT = "assignment"  # also `export` and a function's definition
    SUBSHELL = "subshell"
    GROUP = "group"
    CONTROL = "control"  # `if`, a loop or `case`: what is inside may never run


@frozen
class Command:
    form: Form
    words: tuple[str, ...]  # without quotes, redirections or leading assignments; a `<placeholder>` starts with `$`
    line: int  # from 0
    text: str
    joint: str = ""  # "&&", "||", "|", ";" or "&"
    inner: tuple["Command", ...] = ()  # what a compound holds, or what a simple command substitutes
    variables: tuple[str, ...] = ()  # the names that it sets
    writes: tuple[str, ...] = ()
    negated: bool = False
    quiet: bool = False  # its errors go to /dev/null


@frozen
class Statement:
    """What is typed before pressing Enter."""

    commands: tuple[Command, ...]
    line: int
    end_line: int
    text: str
    background: bool = False


def every(commands: tuple[Command, ...]) -> Iterator[Command]:
    for command in commands:
        yield command
        yield from every(command.inner)


@cache
def _grammar() -> "Language":
    import tree_sitter_bash
    from tree_sitter import Language

    return Language(tree_sitter_bash.language())


@lru_cache(maxsize=4096)
def statements(text: str) -> tuple[Statement, ...]:
    """Lines that are not shell are left out."""
    if len(text) > _LONGEST:
        text = text[:_LONGEST].rpartition("\n")[0]
    whole = _parse(text, 0)
    if whole is not None:
        return whole
    found: list[Statement] = []
    line = 0
    for piece in re.split(r"(?<!\\)\n", text.partition("<<")[0]):
        parsed = _parse(piece, line)
        if parsed is None and (piece.count('"') % 2 or piece.lstrip().startswith(("if ", "for ", "while "))):
            break  # the lines that follow are the inside of this one
        found += parsed or ()
        line += piece.count("\n") + 1
    return tuple(found)


def _parse(text: str, first_line: int) -> tuple[Statement, ...] | None:
    from tree_sitter import Parser

    source = text.encode(errors="replace")
    # As long as the original, so that offsets hold.
    masked = _PLACEHOLDER.sub(lambda found: "$" + "_" * (len(found[0].encode()) - 1), source.decode())
    root = Parser(_grammar()).parse(masked.encode() + b"\n").root_node
    try:
        return None if root.has_error else tuple(_Reader(source, first_line).statements(root))
    except RecursionError:
        return None


@frozen
class _Reader:
    source: bytes
    first_line: int

    def statements(self, root: "Node") -> Iterator[Statement]:
        rows: list[list[Node]] = []
        for node in (each for each in root.children if each.type != "comment"):
            if rows and node.start_point[0] <= rows[-1][-1].end_point[0]:
                rows[-1].append(node)
            else:
                rows.append([node])
        for row in rows:
            first, last = row[0], row[-1]
            text = self.source[first.start_byte : last.end_byte].decode(errors="replace").rstrip("; \n")
            line = self.first_line + first.start_point[0]
            if commands := self.run(row):
                yield Statement(commands, line, line + text.count("\n"), text, any(each.type == "&" for each in row))

    def run(self, nodes: "list[Node]") -> tuple[Command, ...]:
        commands: list[Command] = []
        joint, pending = "", nodes[::-1]
        while pending:
            node = pending.pop()
            if node.type in _OPERATORS:
                joint = _OPERATORS[node.type]
            elif node.type in ("list", "pipeline", "redirected_statement"):
                pending += reversed(node.children)
            elif node.type.endswith("_redirect"):
                commands[-1:] = [self.redirected(each, node) for each in commands[-1:]]
            elif node.is_named and node.type != "comment":
                commands.append(replace(self.command(node), joint=joint))
                joint = ";"
        return tuple(commands)

    def command(self, node: "Node") -> Command:
        text = self.source[node.start_byte : node.end_byte].decode(errors="replace")
        line = self.first_line + node.start_point[0]
        if node.type == "negated_command":
            return replace(self.command(node.named_children[0]), negated=True, text=text)
        if node.type in ("subshell", "compound_statement"):
            form = Form.SUBSHELL if node.type == "subshell" else Form.GROUP
            return Command(form, (), line, text, inner=self.run(node.children))
        if node.type in _BLOCKS:
            return Command(Form.CONTROL, (), line, text, inner=self.within(node, _STATEMENTS))
        inner = self.within(node, ("command_substitution", "process_substitution"))
        if node.type == "test_command":
            return Command(Form.SIMPLE, ("test", *_split(_text(node).strip("[] "))), line, text, inner=inner)
        if node.type != "command":
            return Command(Form.ASSIGNMENT, (), line, text, inner=inner, variables=_assigned(node))
        parts = (*node.children_by_field_name("name"), *node.children_by_field_name("argument"))
        return Command(Form.SIMPLE, tuple(map(_word, parts)), line, text, inner=inner, variables=_assigned(node))

    def within(self, node: "Node", kinds: tuple[str, ...]) -> tuple[Command, ...]:
        found: list[Command] = []
        for child in node.named_children:
            if child.type not in kinds:
                found += self.within(child, kinds)
            else:
                found += self.run(child.children if child.type.endswith("_substitution") else [child])
        return tuple(found)

    def redirected(self, command: Command, node: "Node") -> Command:
        written = self.source[node.start_byte : node.end_byte].decode(errors="replace")
        targets = [_word(each) for each in node.children_by_field_name("destination")]
        to_null = targets[:1] == ["/dev/null"]
        saved = targets[:1] if ">" in written[:3] and ">&" not in written[:3] and not to_null else []
        return replace(
            command,
            text=f"{command.text} {written}",
            words=(*command.words, *targets[1:]),
            writes=(*command.writes, *saved),
            quiet=command.quiet or (to_null and written.startswith(("2>", "&>"))),
        )


def _text(node: "Node") -> str:
    return (node.text or b"").decode(errors="replace")


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        return text.split()


def _word(node: "Node") -> str:
    text = _text(node)
    return " ".join(_split(text)) if "'" in text or '"' in text or "\\" in text else text


def _assigned(node: "Node") -> tuple[str, ...]:
    settings = (each for each in (node, *node.named_children) if each.type == "variable_assignment")
    return tuple(_text(each).partition("=")[0] for each in settings)
