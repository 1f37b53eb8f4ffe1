"""Stated counts: of the tests in a file, and of the matches of some text."""

import re
from collections.abc import Iterator
from enum import StrEnum

from predispatch.claims import cues
from predispatch.claims.commands.kinds import MatchCountClaim, TestCountClaim
from predispatch.claims.commands.operands import operands_of
from predispatch.claims.commands.places import find_operand
from predispatch.claims.commands.scripts import starts_command
from predispatch.claims.commands.steps import find_steps
from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import CODE, Sentence, plain
from predispatch.core.change import Action
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER = rf"(?<![\w.,+~≥<>#/–-])(\d{{1,5}}|{'|'.join(_WORDS[2:])})(?![\w+%/–-]|[.,]\d)"
ROUGH = lazy(
    r"(?:least|most|about|around|roughly|approx\w{0,9}\.?|over|than|up to|minimum(?: of)?|first|last|other|remaining"
    r"|these"
    r"|those|following|same|\d (?:to|or)|phase|task|step|plan|wave|tier|[<>=≥~])\s*$"
)
_COUNTED = lazy(r"test|occur|match|instanc|hits|times|places")
_TESTS = lazy(
    rf"{NUMBER}((?: (?:existing|current|unit|passing|total|planted|supplied))*+) test(?:s| cases| functions)\b", re.I
)
_PASSED = lazy(
    rf"{NUMBER} (?:tests? )?pass(?:ed|ing|es)?\b(?!, \d)|(?:pass\w{{0,3}} \(|(?:with|runs|collects) )(\d+) tests\b"
)
_OF_FILE = lazy(r"(?:that (?:are|live) )?(?:already |currently )?(?:in|of|from) ¤")
_FILE_HAS = lazy(r"¤,?(?: which)?(?: (?:already|currently|now|today))? (?:has|holds|contains|defines)(?: exactly)?$")
_FILE_GETS = lazy(r"¤(?: with| containing| ?[(:—–-]| (?:will|must|should) (?:have|hold|contain))(?: exactly)?$")
_THE_WHOLE = lazy(r"\b(?:all|all of the|all the|there are|currently)$")
_QUALIFIED = lazy(r"(?:that|which|for|of|using|with|on|about|\w+ing|marked|named|to|and \d)\b")
_NOUNS = ("occurrences", "matches", "instances", "hits", "times", "places")
_MATCHES = (
    lazy(rf"(?<!¤)(?P<text>¤++)\s+(?:currently\s+|now\s+)?(?:appears|occurs|is used|is found|shows up|matches)\s+"
               rf"(?:exactly\s+|in\s+)?{NUMBER}\s+(?:{'|'.join(_NOUNS)})", re.I),
    lazy(rf"{NUMBER}\s+(?:occurrences|matches|instances|hits)\s+(?:of|for)\s+(?P<text>¤+)", re.I),
)  # fmt: skip
_WHERE = lazy(r"(?:in|across|under|within|throughout) (?:¤|(?P<all>the (?:repo|repository|codebase|tree)\b))")
_LATER = lazy(r"\b(?:will|should|must|after|afterwards|once|expect\w*|add|adds|insert|verify|ensure)\b")


class When(StrEnum):
    NOW = "now"
    DONE = "when the task is done"


@frozen
class Count:
    claim: TestCountClaim | MatchCountClaim
    when: When


def number(text: str) -> int:
    return int(text) if text.isdigit() else _WORDS.index(text.lower())


def find_counts(reading: Reading) -> Iterator[Count]:
    for sentence in reading.sentences:
        if _COUNTED.search(sentence.masked):
            yield from _tests(reading, sentence)
            yield from _matches(reading, sentence)
    yield from _outcomes(reading)
    yield from _of_the_only_file(reading)


def _intent(before: str, after: str) -> Intent:
    return Intent.HEDGED if cues.hedged(before, after) else Intent.PRESUMED


def _unclaimed(before: str) -> bool:
    return bool(ROUGH.search(before)) or cues.negated(before[-40:]) or cues.illustrative(before)


def _masked(sentence: Sentence, mentions: list[Mention]) -> str:
    """With paths masked too, so that it makes no difference whether they are in backticks."""
    text = sentence.masked
    for token in (each.token for each in mentions):
        text = text[: token.start] + CODE * (token.end - token.start) + text[token.end :]
    return text


def _tests(reading: Reading, sentence: Sentence) -> Iterator[Count]:
    files = [each for each in files_in(reading.mentions_in(sentence)) if is_test(each.path) and is_source(each.path)]
    text = _masked(sentence, files)
    for found in _TESTS.finditer(text) if files else ():
        before, after = plain(text[: found.start()][-400:]), plain(text[found.end() :][:400])
        file = None if _unclaimed(before) else _counted_file(text, found, files, before, after)
        if file is None or file.token.name or file.token.lines:
            continue
        path = file.token.text if file.token.text in reading.packet.supplied else file.path
        new = file.stance.action is Action.CREATE or not reading.ground.base.is_file(path)
        existing = re.search("exist|current|already", f"{before[-25:]} {found[2]}") is not None
        stated = existing or _FILE_HAS.search(before) or (_THE_WHOLE.search(before) and "pass" not in after)
        if not (new or stated or _THE_WHOLE.search(before) or " have" in before[-15:]):
            continue  # "add 3 tests in `a.py`" counts only some of them
        later = new or not stated or (not existing and (_LATER.search(before) or "done" in sentence.block.tags))
        claim = TestCountClaim(
            subject=path,
            line=sentence.line_at(found.start()),
            quote=sentence.quote,
            intent=_intent(before, after),
            count=number(found[1]),
        )
        yield Count(claim, When.DONE if later else When.NOW)


def _counted_file(text: str, found: re.Match[str], files: list[Mention], before: str, after: str) -> Mention | None:
    if tied := _OF_FILE.match(after):
        start = text.find(CODE, found.end())
        file = next((each for each in files if start <= each.token.start <= start + 1), None)
        rest = after[tied.end() :].lstrip()
        return None if re.match(r"(?:,|and) ¤|that\b|which\b|for\b", rest) else file
    if (_FILE_HAS.search(before) or _FILE_GETS.search(before)) and not _QUALIFIED.match(after.removeprefix("covering")):
        end = text.rfind(CODE, 0, found.start()) + 1
        return next((each for each in files if end - 1 <= each.token.end <= end), None)
    return None


def _of_the_only_file(reading: Reading) -> Iterator[Count]:
    """In a native packet that plants or creates one test file, "all 9 tests" means those of that file."""
    paths = {each.path for each in reading.changes if is_test(each.path) and is_source(each.path)}
    if not reading.packet.native or len(paths) != 1 or reading.ground.base.is_file(path := paths.pop()):
        return
    for sentence in (each for each in reading.sentences if not each.spans and not reading.mentions_in(each)):
        for found in _TESTS.finditer(sentence.masked):
            before, after = cues.around(sentence, found.start(), found.end())
            whole = re.search(r"\b(?:all|the)$", before) and not _QUALIFIED.match(after) and not after.startswith("in ")
            if whole and not re.search(r"exist|current|total|suite|still", f"{before} {found[2]} {after}"):
                line, count = sentence.line_at(found.start()), number(found[1])
                yield Count(TestCountClaim(subject=path, line=line, quote=sentence.quote, count=count), When.DONE)


def _outcomes(reading: Reading) -> Iterator[Count]:
    """An outcome such as "5 passed", for a command that runs one whole file."""
    for step in find_steps(reading):
        outcome = step.purpose.outcome
        found = _PASSED.search(outcome) if "pass" in outcome or " tests" in outcome else None
        if found is None or step.purpose.fails or step.script.shown or ROUGH.search(outcome[: found.start()]):
            continue
        call = step.calls[-1] if step.calls else None
        operands = operands_of(call) if call else []
        if call is None or len(operands) != 1 or operands[0].test or {"-k", "-t", "-m", "-g"} & set(call.words[2:]):
            continue
        ground = reading.ground.with_changes(reading.changes)
        path = find_operand(ground, reading.bearings, call.folder.path or "", operands[0])
        if path and is_test(path) and is_source(path) and not re.search(r"new|existing|\+", outcome):
            count = number(found[1] or found[2])
            yield Count(TestCountClaim(subject=path, line=step.line, quote=step.quote, count=count), When.DONE)


def _matches(reading: Reading, sentence: Sentence) -> Iterator[Count]:
    if not sentence.spans or not any(noun in sentence.masked.lower() for noun in _NOUNS):
        return
    mentions = reading.mentions_in(sentence)
    for found in (each for pattern in _MATCHES for each in pattern.finditer(sentence.masked)):
        span = next((each for each in sentence.spans if each.start == found.start("text")), None)
        text = _masked(sentence, mentions)
        before, after = plain(text[: found.start()][-400:]), plain(text[found.end() :][:400])
        if span is None or starts_command(span.text) or _unclaimed(before) or re.search(r"\.\.\.|…|\*", span.text):
            continue
        where = _WHERE.match(after) or _WHERE.match(after.partition("¤ ")[2] if after.startswith("with ¤") else "")
        places = [each for each in mentions if each.token.start >= found.end()] if where else []
        if not where and re.search(r"¤ (?:currently |now )?(?:has|holds|contains)(?: exactly)?$|\bin ¤[,:]", before):
            places = [each for each in mentions if each.token.end <= found.start()][-1:]
        partial = any(each.token.lines or each.token.name or each.place.others for each in places)
        if partial or not (places or (where and where["all"])):
            continue
        claim = MatchCountClaim(
            subject=span.text,
            line=sentence.line_at(found.start()),
            quote=sentence.quote,
            intent=_intent(before, after),
            count=number(next(each for each in found.groups() if CODE not in each)),
            paths=() if where and where["all"] else tuple(each.path for each in places),
        )
        yield Count(claim, When.DONE if _LATER.search(before) or "done" in sentence.block.tags else When.NOW)
