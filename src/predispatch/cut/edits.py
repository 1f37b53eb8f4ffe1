"""Edits, applied to a file as it was saved: every byte that they do not touch stays as it is."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Sequence

from predispatch.core.errors import InputError
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Edit
from predispatch.core.text import encoding_of

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE = lazy(r"[^\r\n]*+(?:\r\n|\r|\n)|[^\r\n]++")
# What may not stand before and after the old text, strictest first, so that `load.py` leaves `test_load.py` alone.
_EDGES = ((r"(?<![\w/.-])", r"(?![\w-]|[/.]\w)"), (r"(?<!\w)", r"(?!\w)"))


@frozen
class Saved:
    """A text file, with its encoding, its byte order mark and the end of each line."""

    source: str
    mark: bytes
    codec: str
    lines: tuple[str, ...]

    @classmethod
    def of(cls, data: bytes, source: str) -> "Saved":
        mark = next((each for each in _MARKS if data.startswith(each)), b"")
        codec = _MARKS.get(mark) or encoding_of(data)
        if codec is None:
            raise InputError("this is a binary file, not text", source)
        try:
            text = data[len(mark) :].decode(codec, _errors(codec))
        except UnicodeError:
            raise InputError(f"this is not valid {codec}, so writing it back would damage it", source) from None
        return cls(source, mark, codec, tuple(_LINE.findall(text)))

    @property
    def line_end(self) -> str:
        first = self.lines[0] if self.lines else ""
        return first[len(first.rstrip("\r\n")) :] or "\n"

    def encode(self, text: str) -> bytes:
        try:
            return self.mark + text.encode(self.codec, _errors(self.codec))
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise InputError(f"the repair needs `{letter}`, which {self.codec} cannot hold", self.source) from None

    def text(self, first: int, last: int) -> str:
        """Some lines, with LF line ends."""
        return re.sub(r"\r\n?", "\n", "".join(self.lines[first - 1 : last]))

    def spliced(self, first: int, last: int, text: str) -> bytes:
        """Other text in the place of those lines. A line that it keeps, keeps its own end."""
        ends = {each.rstrip("\r\n") + "\n": each for each in self.lines[first - 1 : last] if each[-1] in "\r\n"}
        text += "\n" * (last < len(self.lines) and not text.endswith("\n"))
        new = (ends.get(each) or each.replace("\n", self.line_end) for each in _LINE.findall(text))
        return self.encode("".join((*self.lines[: first - 1], *new, *self.lines[last:])))

    def fits(self, edit: Edit) -> bool:
        if not edit.old:
            return 1 <= edit.line <= len(self.lines) + 1
        return 1 <= edit.line <= len(self.lines) and bool(_places(self.lines[edit.line - 1], edit.old))

    def clash(self, one: Edit, other: Edit) -> bool:
        """Whether two edits that fit were each made without knowing of the other, and cannot both be right."""
        if one == other or one.line != other.line or bool(one.old) != bool(other.old):
            return False
        if not one.old:
            return True
        mine, theirs = (_places(self.lines[one.line - 1], each.old) for each in (one, other))
        return any(start < until and since < end for start, end in mine for since, until in theirs)

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """Each edit must fit, and none may clash with another."""
        by_line: dict[int, list[Edit]] = {}
        for edit in dict.fromkeys(edits):
            by_line.setdefault(edit.line, []).append(edit)
        lines = [*self.lines, ""]
        for number, here in by_line.items():
            above = "".join(f"{each.new}\n" for each in here if not each.old).replace("\n", self.line_end)
            if number == len(lines) > 1 and not self.lines[-1].endswith(("\n", "\r")):
                above = self.line_end + above.removesuffix(self.line_end)
            lines[number - 1] = above + self._replaced(lines[number - 1], [each for each in here if each.old])
        return self.encode("".join(lines))

    def _replaced(self, line: str, edits: Sequence[Edit]) -> str:
        places = sorted(((place, each.new) for each in edits for place in _places(line, each.old)), reverse=True)
        for (start, end), new in places:
            line = line[:start] + new.replace("\n", self.line_end) + line[end:]
        return line


def _errors(codec: str) -> str:
    return "surrogatepass" if codec.startswith(("utf-16", "utf-32")) else "surrogateescape"


def _places(line: str, old: str) -> list[tuple[int, int]]:
    spelled = "|".join(map(re.escape, dict.fromkeys((old, unicodedata.normalize("NFD", old)))))
    for before, after in _EDGES:
        if found := [each.span() for each in re.finditer(f"{before}(?:{spelled}){after}", line)]:
            return found
    found = [each.span() for each in re.finditer(spelled, line)]
    return found if len(found) == 1 else []
