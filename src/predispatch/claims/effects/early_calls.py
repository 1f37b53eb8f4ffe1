"""An order of steps in which the write comes only after a check."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.effects.no_writes import WRITES
from predispatch.claims.effects.steps import CHECKS, Call, Step, call_of, spelled, steps_in_code, steps_in_prose
from predispatch.claims.goals import find_goals
from predispatch.claims.names.mentions import names_in
from predispatch.claims.names.use import Use
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain
from predispatch.core.patterns import lazy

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
_MORE_NAMES = lazy(r"(?:, [\w¤]++){2}")
_HELD_BACK = lazy(
    rf"\b(?:nothing|no \w+|never|not)\b[^.;]{{0,50}}\b(?:{WRITES}|disk|reach\w*)\b[^.;]{{0,40}}\b(?:until|unless"
    rf"|before|if|when)\b[^.;]{{0,40}}(?:valid|check|verif|¤)"
    rf"|\b(?:invalid|rejected|fail\w+ validation)\b[^.;]{{0,50}}\b(?:never|not|nothing"
    rf"|no)\b[^.;]{{0,30}}\b(?:{WRITES}|disk|reach\w*)"
    rf"|\b{WRITES}\b[^.;]{{0,30}}\bonly (?:after|if|when|once)\b[^.;]{{0,40}}(?:valid|check|verif)"
)


def find_early_calls(reading: Reading) -> Iterator[Call]:
    """The calls that the packet counts on not to write, because its write comes later and only after a check."""
    goals = dict.fromkeys(goal.reading for goal in find_goals(reading) if goal.invariant)
    held_back = any(_HELD_BACK.search(plain(each.masked)) for one in (reading, *goals) for each in one.sentences)
    known = [call_of(each) for each in names_in(reading) if each.use is not Use.EXAMPLE]
    for steps in (*(each for one in (reading, *goals) for each in steps_in_prose(one)), *steps_in_code(reading)):
        checks = [at for at, step in enumerate(steps) if step.does(CHECKS) and at]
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
                calls = step.calls or (_by_verb(step, known) if reading.packet.native else ())
                yield from (each for each in calls if not _is_only_listed(each))


def _is_only_listed(call: Call) -> bool:
    """As in "register the tools (search, fetch, store)"."""
    if call.named is None or call.token.called:
        return False
    masked = call.named.sentence.masked
    return masked[: call.token.start].endswith("(") and _MORE_NAMES.match(masked, call.token.end) is not None


def _is_an_order(step: Step, check: Step) -> bool:
    """A plan's lists also tell what the code does today, and what its worker is to make sure of."""
    told = _ORDERS.match(cues.unnumbered(step.words)) is not None
    return told and (check.does(_VALIDATES) or step.does(_BUILDS))


def _writes_after(step: Step) -> bool:
    check = CHECKS.search(step.words)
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
    fitting = {each.token.last: each for each in known if spelled(each.token).partition(" ")[0] in verbs}
    return list(fitting.values()) if len(fitting) == 1 else []
