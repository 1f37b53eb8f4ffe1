"""Sentences that call a package a dependency of the project."""

import posixpath
import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.commands.kinds import DependencyClaim
from predispatch.claims.file_names import has_file_name, is_source
from predispatch.claims.locate import MANIFESTS
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, Span
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

_PACKAGE = lazy(r"(@?[A-Za-z][\w./-]*+)(?:\[[\w,-]++\])?(?: ?[@<>=~^!][\w.<>=~^,* ]*+)?")
_MANIFEST = r"(?:package\.json|pyproject\.toml|cargo\.toml|go\.mod|requirements[\w-]*\.txt)"
_DEPENDENCY = r"(?:[\w-]+ ){0,2}?(?:dev-?)?(?:dependenc(?:y|ies)|deps?)\b"
_CALLED_AFTER = lazy(
    r"(?:(?:,|,? and) ¤)*+(?: (?:package|library|crate))?,?(?: which)? ?"
    rf"(?:(?:is|are) (?:already|an? (?=(?:existing |direct |dev |runtime |project )*dep))|[(—–-] ?(?:it's )?already)"
    rf" ?(?:(?:an? |in (?:the |our )?|one of (?:the |our )?)?{_DEPENDENCY}|installed|(?:\w+ )?in {_MANIFEST}"
    r"|in (?:the )?workspace(?=[).,;]|$))"
    rf"|(?: ?\(| is an )existing {_DEPENDENCY}"
)
_IN_FILE = lazy(r"(?:,? which)? ?(?:is |are |\()(?:already )?(?:declared |listed |pinned )?in ¤")
_CALLED_BEFORE = lazy(
    r"\b(?:(?:already|(?:project|repo|repository|we)) depends? on|existing (?:dev )?dependency(?: on)?"
    r"|already[- ]installed)(?: ¤,?(?: and)?)*+$"
)
_THE_EXISTING = lazy(r"\bexisting$")
_USING = lazy(r"\b(?:using|use|mock\w*(?: \S+){0,3} with)(?: the)?$")
_ESTABLISHED = lazy(r"\b(?:existing|already|established|same as|pattern|convention|as (?:in|the other))\b")
_NOT_NAMES = ("it", "this", "that", "which", "one", "library", "package", "crate", "module")
_BARE = lazy(r"(?<![\w./@-])@?[a-z][\w./-]*+(?= \(already | is already )")


@frozen
class Tool:
    """A name that new code is to be written with, as if the project used it already. It may be a package."""

    claim: DependencyClaim
    path: str  # of that code


def find_dependencies(reading: Reading) -> Iterator[DependencyClaim]:
    for sentence in reading.sentences:
        if not re.search(r"already|dep|declared|listed", sentence.masked, re.I):
            continue
        bare = [Span(each.start(), each.end(), each[0]) for each in _BARE.finditer(sentence.masked)]
        manifests = [each.path for each in reading.mentions_in(sentence) if _is_manifest(each.path)]
        for span, name, before, after in _names(sentence, [*sentence.spans, *bare]):
            gap = " " * (after[:1] != ",")
            called = (
                _CALLED_AFTER.match(gap + after)
                or _CALLED_BEFORE.search(before)
                or (_THE_EXISTING.search(before) and re.match(_DEPENDENCY, after))
                or (manifests and _IN_FILE.match(gap + after) and "already" in after[:30])
            )
            if called and (span not in bare or name not in _NOT_NAMES):
                yield _claim(sentence, span, name, cues.hedged(before, after), manifests)


def find_tools(reading: Reading) -> Iterator[Tool]:
    for sentence in (each for each in reading.sentences if len(each.spans) > 1):
        written = [each.path for each in reading.mentions_in(sentence) if each.stance.action and is_source(each.path)]
        for span, name, before, after in _names(sentence, list(sentence.spans)) if written else ():
            if re.fullmatch(r"[a-z][a-z\d-]{2,}", name) and _USING.search(before) and _ESTABLISHED.search(after[:60]):
                yield Tool(_claim(sentence, span, name, cues.hedged(before, after), []), written[0])


def _names(sentence: Sentence, spans: list[Span]) -> Iterator[tuple[Span, str, str, str]]:
    for span in spans:
        if (found := _PACKAGE.fullmatch(span.text)) and not has_file_name(found[1]):
            before, after = cues.around(sentence, span.start, span.end)
            if not (cues.negated(before[-40:]) or cues.illustrative(before) or cues.elsewhere(f"{before} ¤ {after}")):
                yield span, found[1], before, after


def _is_manifest(path: str) -> bool:
    name = posixpath.basename(path)
    return name in MANIFESTS or name.startswith("requirements")


def _claim(sentence: Sentence, span: Span, name: str, hedged: bool, manifests: list[str]) -> DependencyClaim:
    return DependencyClaim(
        subject=name,
        line=sentence.line_at(span.start),
        quote=sentence.quote,
        intent=Intent.HEDGED if hedged else Intent.PRESUMED,
        manifest=manifests[0] if len(manifests) == 1 and "/" in manifests[0] else None,
    )
