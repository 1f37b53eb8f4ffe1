"""The top-level keys of another tool's front matter, with their lines.

Agents write this YAML by hand, and much of it does not parse. Only plain values and lists are needed from it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from predispatch.core.limits import FRONT_MATTER_LINES
from predispatch.core.patterns import lazy
from predispatch.packet.block import Block, Shape
from predispatch.packet.front_matter import YAML, FrontMatter, find_front_matter
from predispatch.packet.model import Source

_KEY = lazy(r"([A-Za-z_][\w-]*+):(?:\s|$)")
_FOLDED = lazy(r"[|>][+-]?")
_IN_BRACKETS = lazy(r""""[^"]*+"|'[^']*+'|[^,\s][^,]*+""")


class Metadata:
    def __init__(self, source: Source) -> None:
        front = find_front_matter(source) or _in_code_block(source)
        self._lines = source.lines
        self._spans = dict(key_spans(front)) if front else {}

    def __contains__(self, key: str) -> bool:
        return key in self._spans

    def value(self, key: str) -> str:
        return _unquoted(" ".join(text for text, _ in self._raw(key)))

    def line(self, key: str) -> int:
        return self._spans[key].start + 1

    def entries(self, key: str) -> list[tuple[str, int]]:
        """A list's entries with their lines, whether it is in brackets or has a dash on each line."""
        raw = self._raw(key)
        if raw and raw[0][0].startswith("["):
            raw[0] = raw[0][0][1:], raw[0][1]
            raw[-1] = raw[-1][0].removesuffix("]"), raw[-1][1]
            raw = [(each, line) for text, line in raw for each in _IN_BRACKETS.findall(text)]
        found = ((_unquoted(text.removeprefix("- ")), line) for text, line in raw)
        return [(text, line) for text, line in found if text not in ("", "null", "~", "-", ">-", "|-")]

    def files(self, key: str, lead: str) -> list[Block]:
        """A list of paths, as if it were a markdown list under `lead`."""
        return [listed_file(text, line, lead) for text, line in self.entries(key)]

    def _raw(self, key: str) -> list[tuple[str, int]]:
        span = self._spans.get(key, range(0))
        texts = (self._lines[at].partition(":")[2] if at == span.start else self._lines[at] for at in span)
        found = ((_uncommented(text.strip()), at + 1) for text, at in zip(texts, span, strict=True))
        return [(text, line) for text, line in found if text and not _FOLDED.fullmatch(text)]


def _in_code_block(source: Source) -> FrontMatter | None:
    """Some planners write a GSD plan's keys as a code block under its title."""
    top = [line.rstrip() for line in source.lines[:FRONT_MATTER_LINES]] if source.path.endswith("PLAN.md") else []
    first = top.index("```yaml") if "```yaml" in top[:10] else len(top)
    if "```" not in top[first:]:
        return None
    end = top.index("```", first)
    return FrontMatter(YAML, first + 1, end + 1, "\n" * first + "\n".join(top[first:end]))


def listed_file(text: str, line: int, lead: str) -> Block:
    bare = not re.search(r"[`(]|://", text) and (" " not in text or re.fullmatch(r"[^\s/]*+/.*\.\w++", text))
    return Block(Shape.ITEM, line, line, f"`{text}`" if bare else text, leads=(lead,))


def key_spans(front: FrontMatter) -> Iterator[tuple[str, range]]:
    """Each key, with the indexes of its lines."""
    starts = [(found[1], at) for at, line in enumerate(front.text.split("\n")) if (found := _KEY.match(line))]
    for (key, start), (_, stop) in pairwise([*starts, ("", front.end - 1)]):
        yield key.lower().replace("-", "_"), range(start, stop)


def _uncommented(text: str) -> str:
    return text if text.endswith(("'", '"')) else f" {text}".partition(" #")[0].strip()


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace("''", "'") if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
