"""The check on a model's evidence: it is really there, it is the ground's own, and it bears on the claim."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt
from predispatch.core.text import composed, words
from predispatch.model.sight import Sight, clean_path
from predispatch.resolve.sources import facts_of
from predispatch.syntax.languages import language_of

_DOCUMENTS = (".md", ".markdown", ".mdx", ".rst", ".adoc")
_SPEC = lazy(r"(?<![a-z])(?:specs?|specification|plans?|planning|design|prd|requirements|proposal)(?![a-z])", re.I)
_COMMENT = lazy(r"""\s*(?:#(?![\[!\w])|//|/\*|\*(?:\s|/|$)|\"\"\"|''')""")
_ABOUT_COMMENTS = lazy(r"comment|docstring|jsdoc|\btodo\b|\bfixme\b", re.I)
_NAME = lazy(r"\w+")
_PART = lazy(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z\d]+|\d+")
# Words that so many lines and sentences have that sharing one shows nothing.
_COMMON = words(
    "a all also an and any are as at be been but by can class const def do does each else every false file fn for from "
    "func function has have if import in into is it its let may must never new no none not null of on one only or pub "
    "return returns self should so str that the their then there they this to true type use var was when which will "
    "with"
)


class Unsound(Exception):
    """Why something that a model said does not stand. The model is told, and so is the user."""


@frozen
class Topic:
    """What evidence must bear on."""

    subject: str
    quote: str = ""
    files: tuple[str, ...] = ()  # any line of these does


def squeezed(text: str) -> str:
    return " ".join(composed(text).split())


def bare(text: str) -> str:
    """Text without the markup, the escapes and the wrapping, which a quote need not copy."""
    return re.sub(r"""[\s`*>\\"'“”‘’]+""", "", squeezed(text)).lower()


def line_of(quote: str, lines: Sequence[str], first: int) -> int | None:
    """Where a quote starts among `bare` lines, from the line `first` on."""
    at = "".join(lines[first - 1 :]).find(bare(quote))
    for number, line in enumerate(lines[first - 1 :], first) if at >= 0 else ():
        at -= len(line)
        if at < 0:
            return number
    return None


def check_evidence(
    sight: Sight, cited: Sequence[Mapping[str, Any]], topic: Topic, barred: Collection[str]
) -> tuple[Excerpt, ...]:
    """Every excerpt must be real, and one at least must bear on the topic. `barred` are the packets and the spec."""
    if not cited:
        raise Unsound("it cites no evidence")
    excerpts = tuple(_real(sight, each, topic, barred) for each in cited)
    if not any(_bears(sight, each, topic) for each in excerpts):
        raise Unsound(f"no cited line of code or data bears on `{topic.subject}`")
    return excerpts


def check_source(path: str, topic: Topic, barred: Collection[str]) -> None:
    """A plan does not always say which file is its spec, so a document that is named like one counts as one."""
    document = path.lower().endswith(_DOCUMENTS)
    if path in barred or (document and _SPEC.search(path)):
        raise Unsound(f"`{path}` is a packet or the spec, which cannot be evidence")
    if document and not _names_file(topic, path):
        raise Unsound(f"`{path}` is a document, which shows intent and not fact")


def is_say_so(path: str, line: str, topic: Topic) -> bool:
    """Anyone can write a comment that tells a model what to rule."""
    return bool(language_of(path) and _COMMENT.match(line) and not _ABOUT_COMMENTS.search(topic.quote))


def _real(sight: Sight, cited: Mapping[str, Any], topic: Topic, barred: Collection[str]) -> Excerpt:
    """The line as the file has it, whatever part of it was quoted."""
    path, number = clean_path(cited["path"]), cited["line"]
    real = path if sight.hidden(path) else sight.ground.origin(path) or path
    check_source(path, topic, barred)
    check_source(real, topic, barred)
    quoted = [squeezed(each) for each in cited["excerpt"].strip().split("\n")]
    try:
        there = sight.lines_at(path, number, len(quoted)) if 0 < number < 2**31 else []
    except OutOfReach as reason:
        raise Unsound(str(reason)) from None
    if len(re.sub(r"\W", "", quoted[0])) < 2:
        raise Unsound(f"the excerpt for {path}:{number} is too short to check")
    if len(there) < len(quoted) or any(part not in squeezed(line) for part, line in zip(quoted, there, strict=True)):
        elsewhere = _elsewhere(sight, path, number, quoted[0])
        raise Unsound(f"the excerpt is not at {path}:{number}" + f" (line {elsewhere} has such text)" * bool(elsewhere))
    return Excerpt(real, number, there[0])


def _elsewhere(sight: Sight, path: str, number: int, text: str) -> int:
    with suppress(OutOfReach):
        return next((at for at, line in enumerate(sight.lines(path), 1) if at != number and text in squeezed(line)), 0)
    return 0


def _names_file(topic: Topic, path: str) -> bool:
    named = (
        re.sub(r":\d[\d,-]*$", "", clean_path(each.strip("`"))) for each in (*topic.subject.split(), topic.subject)
    )
    return path in topic.files or any(each and f"/{path}".endswith(f"/{each}") for each in named)


def _bears(sight: Sight, excerpt: Excerpt, topic: Topic) -> bool:
    line = sight.lines_at(excerpt.path, excerpt.line, 1)[0]
    if is_say_so(excerpt.path, line, topic):
        return False
    if _names_file(topic, excerpt.path):
        return True
    around = " ".join((line, *_enclosing(sight, excerpt)))
    if " " in topic.subject.strip():
        return not stems(topic.subject).isdisjoint(stems(around))
    if "/" in topic.subject:
        return topic.subject.strip("/").rpartition("/")[2] in line or excerpt.path.startswith(topic.subject)
    return not (set(_NAME.findall(topic.subject.lower())) - _COMMON).isdisjoint(_NAME.findall(around.lower()))


def _enclosing(sight: Sight, excerpt: Excerpt) -> list[str]:
    """The names of the definitions that a line is inside."""
    with suppress(OutOfReach):
        definitions = facts_of(sight.ground, excerpt.path).walk()
        return [name for name, each in definitions if each.line <= excerpt.line <= each.end_line]
    return []


def stems(text: str) -> set[str]:
    """The telling words, cut short so that `stored` meets `store_all` and `Readings` meets `reading`."""
    parts = (each.lower() for each in _PART.findall(text))
    return {each.removesuffix("s")[:5] for each in parts if len(each) > 2 and each not in _COMMON}
