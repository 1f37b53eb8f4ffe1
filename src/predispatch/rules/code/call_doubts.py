"""Why a call that does not fit may not be meant to the letter. Each of these makes its ruling a warning."""

import re

from predispatch.claims.file_names import is_test
from predispatch.claims.snippets import is_test_code
from predispatch.core.change import Action
from predispatch.core.patterns import lazy
from predispatch.resolve.language import Signature
from predispatch.resolve.signatures import misfit
from predispatch.rules.code.promises import touches
from predispatch.rules.code.prose import only_removes
from predispatch.rules.code.site import Site
from predispatch.rules.code.versions import is_sketched
from predispatch.syntax.expressions import Call
from predispatch.syntax.facts import Sort

_BLANK_ARGUMENT = lazy(r"\( ?(?:\{ ?)?/\*[^*]{0,80}\*/ ?(?:\} ?)?\)")
# Python has a use for an ellipsis, as in `Field(...)`.
_NO_ARGUMENTS = lazy(r"(?:\.[a-z]\w*+\(|, )(?:\.\.\.|…) ?\}?\)")
_OLD_CODE = lazy(r"^\s*(?:#|//)[ .…]*(?:existing|current|unchanged)\b.{0,60}(?:\.\.\.|…|\b(?:logic|code)\b)", re.I)
_OPTION = lazy(r"\W*+(?:Option|Alternative|Approach) [A-Z\d]\b")
# A stand-in says something of the few statements after it, and nothing of a long block's other tests.
_REACH = 15


def is_doubtful(site: Site, call: Call, signature: Signature) -> bool:
    return (
        among_stand_ins(site, call.line)
        or any(map(_OLD_CODE.search, site.lines[: call.line][-2:-1]))
        or _is_written_anew(site, signature)
        or _is_one_option(site, signature)
        or _may_be_widened(site, call, signature)
        or (signature.symbol.definition.sort is Sort.FUNCTION and _is_drafted(call, signature))
    )


def among_stand_ins(site: Site, line: int) -> bool:
    """After `new Pool({ /* config */ })` or `pool.take(...)`, code only shows where things go."""
    above = site.lines[max(line - _REACH, 0) : line]
    code = (re.split(r"#|//|[\"'`]", each, maxsplit=1)[0] for each in above)
    return any(map(_BLANK_ARGUMENT.search, above)) or any(map(_NO_ARGUMENTS.search, code))


def _is_written_anew(site: Site, signature: Signature) -> bool:
    """The helpers of a file that the task is to create are the worker's to write, whatever is there now."""
    created = {each.path for each in site.case.reading.changes if each.action is Action.CREATE}
    return not signature.symbol.planned and signature.symbol.unit.path in created


def _is_one_option(site: Site, signature: Signature) -> bool:
    """A version that is drawn under "Option B" binds no code outside that option."""
    drawn = signature.symbol.unit.snippet
    if drawn is None or drawn.source != site.snippet.source:
        return False
    blocks = [each for reading in (*site.readings, *site.case.neighbours.shared()) for each in reading.blocks]

    def options(line: int) -> set[str]:
        over = (each.headings for each in blocks if each.line <= line <= each.end)
        return set(filter(_OPTION.match, next(over, ())))

    return bool(options(drawn.line) - options(site.snippet.line))


def _may_be_widened(site: Site, call: Call, signature: Signature) -> bool:
    """A plan that works on a function's file, and gives it more than it takes, may mean it to take more."""
    wrong, path = misfit(call, signature), signature.symbol.unit.path or ""
    if wrong.room is None or len(wrong) > 1 or signature.symbol.planned or site.case.packet.native:
        return False
    if is_test(site.unit.path or "") or is_test_code(site.snippet.text):
        return False  # a test that passes something new goes with a step that shows the change
    if path in site.snippet.lead:
        return True
    own = (each for each in site.readings if each.packet.source == site.snippet.source)
    return any(touches(each, (path,)) and not only_removes(each, path) for each in own)


def _is_drafted(call: Call, signature: Signature) -> bool:
    """A version that leaves out its body may leave out parameters too."""
    wrong = misfit(call, signature)
    return (wrong.room is not None or bool(wrong.unknown)) and is_sketched(signature)


def is_spare_data(site: Site, field: str) -> bool:
    """A test that gives a value and never reads it back runs the same without it. Other code would lose data."""
    tested = is_test(site.unit.path or "") or is_test_code(site.snippet.text)
    return tested and not any(f".{field}" in each.text for each in site.case.reading.snippets)


def runs_later(site: Site, call: Call) -> bool:
    """Where no compiler looks for it, a name inside a function is not needed until that is called."""
    facts = site.unit.facts
    if facts.language in ("go", "rust") or site.case.packet.native or is_test(site.unit.path or ""):
        return False
    functions = (each for _, each in facts.walk())
    return any(
        each.sort is Sort.FUNCTION and each.line <= call.line <= each.end_line for each in (*functions, *facts.loose)
    )
