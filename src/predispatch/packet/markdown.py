"""Splitting markdown into blocks with their lines.

Plans are not CommonMark. They nest fences, indent prose inside XML-like tags, and stack `**Label:**` lines that a
conforming parser would run together. On well-formed markdown the tests hold this scanner to markdown-it's answers.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from predispatch.core.patterns import lazy
from predispatch.core.text import composed
from predispatch.packet.block import Block, Shape
from predispatch.packet.fences import fence_end, fence_opener, fence_text

_QUOTE = lazy(r"(?: {0,3}> ?)++")
_HEADING = lazy(r" {0,3}(#{1,6})[ \t]++(.*)")
_ITEM = lazy(r"([ \t]*+)(?:[-*+•◦▪‣–]|\d{1,9}[.)])\s++(?:\[([ xX~/✓✔-]?)\](?:\s++|(?=\\?\*)|$))?(.*)")
_RULE = lazy(r" {0,3}(?:(?:-[ \t]*+){3,}+|(?:\*[ \t]*+){3,}+|(?:_[ \t]*+){3,}+|={3,}+\s*+)$")
_DELIMITER = lazy(r"\s*+\|?(?:\s*+:?-++:?\s*+(?:\||$))++\s*+$")
_CELL_BREAK = lazy(r"(?<!\\)\|")
_OPEN_TAG = lazy(r"\s*+<([a-z][\w-]*+)(?:\s[^<>]*+)?>")
_CLOSE_TAG = lazy(r"</([a-z][\w-]*+)>")
# A line that is a statement of its own, even with no blank line above it.
_STARTS_AFRESH = lazy(r"\s*+(?:\*\*[^*]{1,60}(?::\*\*|\*\*:)|@[\w./~]|[A-Z][A-Za-z ]{1,24}:(?:\s|$)|#\s)")
_COLOUR = lazy(r"\x1b\[[\d;]*+m")
_DEEPEST = 12


def scan(lines: list[str], start: int = 0) -> list[Block]:
    """The blocks of `lines[start:]`, numbered as lines of the whole."""
    scanner = _Scanner(lines, {tag for line in lines if "</" in line for tag in _CLOSE_TAG.findall(line)})
    index = start
    while index < len(lines):
        index = scanner.step(index)
    scanner.flush()
    return scanner.blocks


def split_cells(line: str) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in _CELL_BREAK.split(line.strip().removeprefix("|").removesuffix("|")))


@dataclass
class _Scanner:
    lines: list[str]
    closed_tags: set[str]
    blocks: list[Block] = field(default_factory=list)
    headings: list[Block] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    items: list[tuple[int, int]] = field(default_factory=list)  # the open items' indents and places in `blocks`
    intro: int | None = None  # the place of the paragraph that introduces what follows
    wrapped: list[str] | None = None  # the lines of the last block, while it may still grow
    nesting: bool = True

    def step(self, index: int) -> int:
        """Take the block or line at `index`, and return the index of the next."""
        line = _as_typed(self.lines[index])
        if quote := _QUOTE.match(line):
            line = line[quote.end() :]
        if not line.strip():
            self.flush()
        elif fence_opener(self.lines[index]):
            return self._fence(index)
        elif line.lstrip().startswith("<!--"):
            return self._comment(index)
        elif _RULE.match(line):
            self._rule(index, line)
        elif heading := _HEADING.match(line):
            self._heading(index, index, len(heading[1]), heading[2].rstrip().rstrip("#").rstrip())
        elif "|" in line and index + 1 < len(self.lines) and _is_delimiter(self.lines[index + 1]):
            return self._table(index, line)
        elif line.startswith(("    ", "\t")) and not (self.wrapped or self.items or self.tags or _ITEM.match(line)):
            return self._indented_code(index)
        else:
            self._prose(index, line)
        return index + 1

    def flush(self) -> None:
        if self.wrapped and len(self.wrapped) > 1:
            last = self.blocks[-1]
            self.blocks[-1] = replace(last, text="\n".join(self.wrapped), end=last.line + len(self.wrapped) - 1)
        self.wrapped = None

    def _add(self, shape: Shape, first: int, last: int, text: str, **more: Any) -> None:
        self.flush()
        above = [place for _, place in reversed(self.items)] + ([] if self.intro is None else [self.intro])
        leads = tuple(self.blocks[place].text for place in above)
        headings = tuple(heading.text for heading in reversed(self.headings))
        tags = tuple(reversed(self.tags))
        self.blocks.append(Block(shape, first + 1, last + 1, text, leads=leads, tags=tags, headings=headings, **more))

    def _reset(self) -> None:
        self.flush()
        self.items.clear()
        self.intro = None

    def _heading(self, first: int, last: int, level: int, text: str) -> None:
        self._reset()
        self.headings = [heading for heading in self.headings if heading.level < level]
        self._add(Shape.HEADING, first, last, text, level=level)
        self.headings.append(self.blocks[-1])

    def _rule(self, index: int, line: str) -> None:
        # Only one short line is taken as underlined: plans often put a rule right below a paragraph.
        title = self.wrapped[0] if self.wrapped and len(self.wrapped) == 1 else ""
        if title[:1].isalnum() and title[-1] not in ".:" and self.intro == len(self.blocks) - 1 and line[0] in "=-":
            self.blocks.pop()
            self._heading(index - 1, index, 1 if line[0] == "=" else 2, title)
        self._reset()

    def _comment(self, index: int) -> int:
        self.flush()
        ahead = range(index, min(index + 200, len(self.lines)))
        return next((each for each in ahead if "-->" in self.lines[each]), index) + 1

    def _fence(self, index: int) -> int:
        end = fence_end(self.lines, index, nesting=self.nesting)
        if end is None and self.nesting:
            # The fences do not pair up as nested ones, so from here on they are read as CommonMark reads them.
            self.nesting = False
            end = fence_end(self.lines, index, nesting=False)
        end = len(self.lines) if end is None else end
        info = self.lines[index].lstrip(" \t>-*+.)0123456789").lstrip("`~").strip()
        text = composed(fence_text(self.lines, index, end))
        self._add(Shape.FENCE, index, min(end, len(self.lines) - 1), text, info=info)
        return end + 1

    def _indented_code(self, index: int) -> int:
        end = index
        while end < len(self.lines) and self.lines[end].startswith(("    ", "\t")):
            end += 1
        body = (line.expandtabs(4)[4:] for line in self.lines[index:end])
        self._add(Shape.FENCE, max(index - 1, 0), max(end, index + 1) - 1, composed("\n".join(body)))
        return max(end, index + 1)

    def _table(self, index: int, line: str) -> int:
        header = split_cells(line)
        index += 2
        while index < len(self.lines) and "|" in self.lines[index]:
            row = self.lines[index].lstrip("> \t").rstrip()
            self._add(Shape.ROW, index, index, row, cells=split_cells(row), header=header)
            index += 1
        self._reset()
        return index

    def _prose(self, index: int, line: str) -> None:
        while (opened := _OPEN_TAG.match(line)) and opened[1] in self.closed_tags and len(self.tags) < _DEEPEST:
            self._reset()
            self.tags.append(opened[1])
            line = line[opened.end() :]
        closed = next((tag for tag in _CLOSE_TAG.finditer(line) if tag[1] in self.tags), None) if self.tags else None
        text = line[: closed.start()] if closed else line
        if text.strip():
            self._text(index, text)
        for tag in _CLOSE_TAG.findall(line) if closed else ():
            if tag in self.tags:
                self._reset()
                del self.tags[len(self.tags) - 1 - self.tags[::-1].index(tag) :]

    def _text(self, index: int, line: str) -> None:
        item = _ITEM.match(line)
        if not item and self.wrapped and not _STARTS_AFRESH.match(line):
            self.wrapped.append(line.strip())
            return
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        while self.items and (self.items[-1][0] >= indent or len(self.items) > _DEEPEST):
            self.items.pop()
        if item:
            self._add(Shape.ITEM, index, index, item[3].rstrip(), level=len(self.items), box=item[2])
            self.items.append((indent, len(self.blocks) - 1))
        else:
            self.intro = self.intro if self.items else None
            self._add(Shape.PARAGRAPH, index, index, line.strip())
            if not self.items:
                self.intro = len(self.blocks) - 1
            elif line.rstrip("* ").endswith(":"):
                # A label inside an item introduces the items under it, at its own indentation too.
                self.items.append((indent - 1, len(self.blocks) - 1))
        self.wrapped = [self.blocks[-1].text]


def _as_typed(line: str) -> str:
    """Text pasted from a browser has no-break spaces, and text from a terminal has colour codes."""
    return line if line.isascii() and "\x1b" not in line else _COLOUR.sub("", line).replace("\u00a0", " ")


def _is_delimiter(line: str) -> bool:
    return "|" in line and _DELIMITER.match(line.lstrip("> \t")) is not None
