"""A packet's prose and code as runs of steps, in the order in which they happen."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from predispatch.claims import cues
from predispatch.claims.file_names import is_test
from predispatch.claims.names.mentions import Named, names_in
from predispatch.claims.names.tokens import NameToken, parse_name
from predispatch.claims.names.use import Use
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, plain
from predispatch.core.change import Role
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.secrets import mask
from predispatch.core.text import clip
from predispatch.packet.block import Block, Shape

CHECKS = lazy(
    r"\b(?:validat\w*|verif\w+|check\w*|approv\w+|vet|sanity|audit\w*|is valid|lint|inspect\w*|ensure|make sure"
    r"|confirm|assert|review|reject\w*"
    r"|(?:raise|abort|fail|stop|refuse|bail)\w* (?:\S+ ){0,2}(?:if|unless|when))\b"
)
_RESULT_OF = lazy(r"\b(?:(?:result|output|value)s? (?:of|from)|what|that|(?:returned|built|made) by)$")
_BREAK = lazy(
    r"[,;]|→|->|\b(?:and )?(?:only )?then\b|\band\b|\b(?=before|after|until|unless|once)|\bfinally\b|\bfollowed by\b",
    re.I,
)


@frozen
class Call:
    token: NameToken
    line: int
    quote: str
    named: Named | None = None  # None in a code block


@frozen
class Step:
    words: str  # its plain text, and then the words of the names that it calls
    calls: tuple[Call, ...]

    def does(self, pattern: re.Pattern[str]) -> bool:
        return any(not cues.negated(self.words[: each.start()]) for each in pattern.finditer(self.words))


def call_of(named: Named) -> Call:
    return Call(named.token, named.line, named.sentence.quote, named)


def spelled(token: NameToken) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", token.last).lower().strip()


def _step(masked: str, names: Sequence[Named]) -> Step:
    used = [
        each
        for each in names
        if each.use not in (Use.EXAMPLE, Use.NEW, Use.MADE, Use.ABSENT)
        or (each.use is Use.MADE and each.before.endswith(("with", "build")))
    ]
    called = (spelled(each.token) for each in names if each.token.called or not each.name[0].isupper())
    return Step(" ; ".join((plain(masked), *called)), tuple(map(call_of, used)))


def steps_in_prose(reading: Reading) -> Iterator[list[Step]]:
    """Each list, and each paragraph, as its clauses in the order in which they happen."""
    names: dict[int, list[Named]] = {}
    for named in names_in(reading):
        names.setdefault(id(named.sentence.text), []).append(named)
    for _, sentences in groupby(reading.sentences, lambda each: _run_of(each.block, reading.packet.native)):
        yield [step for each in sentences for step in _clauses(each, names.get(id(each.text), []))]


def _run_of(block: Block, native: bool) -> object:
    """Equal for the blocks whose steps follow on from each other."""
    if any(re.match(r"\W*step \d", text, re.I) for text in (*block.headings[:1], block.text)):
        return "steps"
    return block.headings if native or block.shape in (Shape.ITEM, Shape.ROW) else id(block)


def _clauses(sentence: Sentence, names: list[Named]) -> list[Step]:
    masked = names[0].sentence.masked if names else sentence.masked
    # An aside or a relative clause belongs to the step that it follows.
    breaks = (
        each
        for each in _BREAK.finditer(masked)
        if not re.match(r", (?:which|that|it)\b|and (?:also )?\w+s\b(?<!ss)", masked[each.start() :])
        or not re.search(r"\b(?:which|it)\b", masked[: each.end() + 7])
    )
    cuts = [0, *(each.start() for each in breaks), len(masked)]
    steps = [
        _step(masked[start:end], [each for each in names if start <= each.token.start < end])
        for start, end in pairwise(cuts)
        if plain(masked[start:end]).strip(",; ")
    ]
    for at in range(1, len(steps)):
        if re.match(r"(?:after|once)\b", steps[at].words) and not re.match(
            r"after (?:that|which|this)", steps[at].words
        ):
            steps[at - 1], steps[at] = steps[at], steps[at - 1]
    if len(steps) > 1 and steps[0].words.startswith("before"):
        steps = [*steps[1:], steps[0]]
    return [each for step in steps for each in _unnested(step)]


def _unnested(step: Step) -> list[Step]:
    """In "validate the result of `build`", the call comes first."""
    inner = tuple(each for each in step.calls if each.named and _RESULT_OF.search(each.named.before))
    return [Step("build", inner), step] if inner and step.does(CHECKS) else [step]


def steps_in_code(reading: Reading) -> Iterator[list[Step]]:
    for snippet in reading.snippets:
        if (
            snippet.role is Role.NEW
            and snippet.language in ("python", "py", "", "text")
            and reading.packet.native
            and not is_test(snippet.path or "")
        ):
            steps: list[Step] = []
            for line, text in enumerate(snippet.text.split("\n"), snippet.line):
                if re.match(r"\s*(?:async )?def ", text):
                    yield steps
                    steps = []
                elif (call := re.search(r"(?<![\w.])[\w.]++\(.*", text.partition("#")[0][:400])) and (
                    token := parse_name(call[0].rstrip(": ")) or parse_name(call[0].partition("(")[0] + "(...)")
                ):
                    steps.append(Step(spelled(token), (Call(token, line, clip(mask(text.strip()))),)))
            yield steps
