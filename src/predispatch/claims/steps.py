"""An order of steps in which the write comes only after a check."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from predispatch.claims import cues
from predispatch.claims.effects import WRITES
from predispatch.claims.file_names import is_test
from predispatch.claims.goals import find_goals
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
from predispatch.packet.block import Shape

_CHECKS = lazy(
    r"\b(?:validat\w*|verif\w+|check\w*|approv\w+|vet|sanity|audit\w*|is valid|lint|inspect\w*|ensure|make sure"
    r"|confirm|assert|review|reject\w*"
    r"|(?:raise|abort|fail|stop|refuse|bail)\w* (?:\S+ ){0,2}(?:if|unless|when))\b"
)
_VALIDATES = lazy(r"\b(?:valid|approv|reject|raise|abort|refuse)")
# Writing a test and committing the work are the worker's steps, not the program's.
_WRITES = lazy(
    rf"\b(?!commit(?! (?:it|them|the (?:transaction|session|rows))))(?:{WRITES}|insert|upload|publish|flush|dump"
    rf"|export|post|send|upsert)\b"
    r"(?! (?:\w+ ){0,3}(?:tests?|docs?|docstrings?|comments?|implementation|code)\b)"
)
_BUILDS = lazy(
    r"\b(?:build|creat|mak|assembl|comput|prepar|render|pars|construct|generat|compos|compil|draft|deriv|produc"
    r"|collect|load|get|obtain|transform|calculat|aggregat|plan)"
)
_ORDERS = lazy(rf"[^\w¤]*+(?:(?:and|then|first|it|we|must|should|¤),? )*(?:call|run|us[ei]|invok|{_BUILDS.pattern})")
_RESULT_OF = lazy(r"\b(?:(?:result|output|value)s? (?:of|from)|what|that|(?:returned|built|made) by)$")
_BREAK = lazy(
    r"[,;]|→|->|\b(?:and )?(?:only )?then\b|\band\b|\b(?=before|after|until|unless|once)|\bfinally\b|\bfollowed by\b",
    re.I,
)
_HELD_BACK = lazy(
    rf"\b(?:nothing|no \w+|never|not)\b[^.;]{{0,50}}\b(?:{WRITES}|disk|reach\w*)\b[^.;]{{0,40}}\b(?:until|unless"
    rf"|before|if|when)\b[^.;]{{0,40}}(?:valid|check|verif|¤)"
    rf"|\b(?:invalid|rejected|fail\w+ validation)\b[^.;]{{0,50}}\b(?:never|not|nothing"
    rf"|no)\b[^.;]{{0,30}}\b(?:{WRITES}|disk|reach\w*)"
    rf"|\b{WRITES}\b[^.;]{{0,30}}\bonly (?:after|if|when|once)\b[^.;]{{0,40}}(?:valid|check|verif)"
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


def find_early_calls(reading: Reading) -> Iterator[Call]:
    """The calls that the packet counts on not to write, because its write comes later and only after a check."""
    goals = dict.fromkeys(goal.reading for goal in find_goals(reading) if goal.invariant)
    held_back = any(_HELD_BACK.search(plain(each.masked)) for one in (reading, *goals) for each in one.sentences)
    known = [_call(each) for each in names_in(reading) if each.use is not Use.EXAMPLE]
    for steps in (*(each for one in (reading, *goals) for each in _in_prose(one)), *_in_code(reading)):
        checks = [at for at, step in enumerate(steps) if step.does(_CHECKS) and at]
        gate = next(
            (
                at
                for at in reversed(checks)
                if held_back or any(each.does(_WRITES) for each in steps[at + 1 :]) or _writes_after(steps[at])
            ),
            None,
        )
        for at, step in enumerate(steps[:gate] if gate else ()):
            meant = reading.packet.native or _is_an_order(step, steps[gate or 0])
            if _is_silent(step) and (held_back or (meant and (at + 1 == gate or step.does(_BUILDS)))):
                yield from step.calls or (_by_verb(step, known) if reading.packet.native else ())


def _is_an_order(step: Step, check: Step) -> bool:
    """A plan's lists also tell what the code does today, and what its worker is to make sure of."""
    told = _ORDERS.match(cues.unnumbered(step.words)) is not None
    return told and (check.does(_VALIDATES) or step.does(_BUILDS))


def _writes_after(step: Step) -> bool:
    check = _CHECKS.search(step.words)
    return check is not None and re.search(rf"\b(?:before|then) {WRITES}", step.words[check.end() :]) is not None


def _is_silent(step: Step) -> bool:
    """A step that owns up to its write claims nothing. "Write `build()`" and "the stored rows" do not."""
    words = re.sub(
        r"\b(?:the|a|each|from|in) (?:\w+ )?(?:stored?|saved|written)\b|\bwrite (?:an? |the )?(?:new )?(?:function|¤)",
        "",
        step.words,
    )
    return not Step(words, ()).does(re.compile(rf"\b(?:{WRITES}|cach\w+|logs?|record\w*s it|side effect)\b"))


def _by_verb(step: Step, known: list[Call]) -> list[Call]:
    """ "Build the report" means the one function of the packet whose name starts that way."""
    verbs = [word for word in re.findall("[a-z]+", step.words) if _BUILDS.match(word)]
    fitting = {each.token.last: each for each in known if _spelled(each.token).partition(" ")[0] in verbs}
    return list(fitting.values()) if len(fitting) == 1 else []


def _call(named: Named) -> Call:
    return Call(named.token, named.line, named.sentence.quote, named)


def _spelled(token: NameToken) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", token.last).lower().strip()


def _step(masked: str, names: Sequence[Named]) -> Step:
    used = [
        each
        for each in names
        if each.use not in (Use.EXAMPLE, Use.NEW, Use.MADE, Use.ABSENT)
        or (each.use is Use.MADE and each.before.endswith(("with", "build")))
    ]
    spelled = (_spelled(each.token) for each in names if each.token.called or not each.name[0].isupper())
    return Step(" ; ".join((plain(masked), *spelled)), tuple(map(_call, used)))


def _in_prose(reading: Reading) -> Iterator[list[Step]]:
    """Each list, and each paragraph, as its clauses in the order in which they happen."""
    names: dict[int, list[Named]] = {}
    for named in names_in(reading):
        names.setdefault(id(named.sentence.text), []).append(named)

    def run_of(sentence: Sentence) -> object:
        block = sentence.block
        numbered = re.match(r"\W*step \d", block.headings[0] if block.headings else "", re.I) or re.match(
            r"\W*step \d", block.text, re.I
        )
        return (
            "steps"
            if numbered
            else block.headings
            if block.shape in (Shape.ITEM, Shape.ROW) or reading.packet.native
            else id(block)
        )

    for _, sentences in groupby(reading.sentences, run_of):
        yield [step for each in sentences for step in _clauses(each, names.get(id(each.text), []))]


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
    return [Step("build", inner), step] if inner and step.does(_CHECKS) else [step]


def _in_code(reading: Reading) -> Iterator[list[Step]]:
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
                    steps.append(Step(_spelled(token), (Call(token, line, clip(mask(text.strip()))),)))
            yield steps
