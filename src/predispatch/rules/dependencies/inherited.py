"""The ruling on a crate or a package's field that a plan takes from the workspace, with `workspace = true`."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain
from predispatch.core.change import Role
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling, held, violated
from predispatch.core.secrets import mask
from predispatch.core.text import clip, words
from predispatch.ground.evidence import cite
from predispatch.ground.toolchain import cargo
from predispatch.rules.case import Case
from predispatch.rules.toolchain.additions import spelled
from predispatch.rules.toolchain.plan_text import before_and_own, text_of, who_adds

_INHERITS = lazy(r"(?<![\w.-])([a-z][\w-]*+)(?:\.workspace| ?= ?\{(?:[^{}\n]{0,200}, )? ?workspace) ?= ?true")
_OF_THE_PACKAGE = words(
    "authors badges categories description documentation edition exclude homepage include keywords license "
    "license-file publish readme repository rust-version version"
)
_ADDS = lazy(r"\b(?:add|declar|regist|updat|includ|introduc|new\b)")
_OF_THE_ROOT = lazy(
    r"\bworkspace(?:\.| )(?:\S+ )?dep|\bworkspace\.package"
    r"|\b(?:root|workspace|top-level)(?:'s)? \W?(?:cargo\.toml|manifest)"
)


def rule_inherited(case: Case) -> Iterator[Ruling]:
    if "workspace" not in text_of(case.reading) or not (claims := list(_claims(case.reading))):
        return
    for claim in claims:
        name = claim.subject
        table = "workspace.package" if name in _OF_THE_PACKAGE else "workspace.dependencies"
        if not (roots := cargo.workspaces(case.after, table)):
            return
        if entry := next((each.entries[name] for each in roots if name in each.entries), None):
            yield held(claim, f"The workspace declares `{name}`.", cite(case.after, entry.path, entry.line))
            continue
        paths = [each.home.path for each in roots]
        signs = ((each, sign) for each in before_and_own(case) for sign in _additions(each, name, paths))
        if added := next(signs, None):
            yield held(claim, f"The workspace lacks `{name}`, but {who_adds(case, added[0])} adds it.", added[1])
            continue
        # A task that edits the workspace's manifest may well see to it.
        edited = any(map(case.after.changes, paths))
        yield violated(
            claim,
            f"`{name}` is inherited from the workspace, but `{paths[0]}` does not declare it, and no task adds it.",
            cite(case.after, paths[0], roots[0].home.line),
            fix=f"Add `{name}` to `[{table}]`, or give its value here.",
            blocking=not (edited or case.reading.shared),
        )


def _claims(reading: Reading) -> Iterator[Claim]:
    seen = {"lints"}
    for line, text in _lines(reading):
        for found in _INHERITS.finditer(text[:1000]) if "workspace" in text else ():
            before = plain(text[: found.start()])
            if found[1] not in seen and "#" not in before and not (cues.negated(before) or cues.illustrative(before)):
                seen.add(found[1])
                yield Claim(subject=found[1], line=line, quote=clip(mask(text[:2000].strip())))


def _lines(reading: Reading) -> Iterator[tuple[int, str]]:
    for snippet in (each for each in reading.snippets if each.role is Role.NEW):
        yield from enumerate(snippet.text.split("\n"), snippet.line)
    for sentence in reading.sentences:
        yield from enumerate(sentence.text.split("\n"), sentence.line)


def _additions(reading: Reading, name: str, roots: list[str]) -> Iterator[Excerpt]:
    """The lines that may put a name among what the workspace offers."""
    if name.partition("-")[0].partition("_")[0] not in text_of(reading):
        return
    word = re.compile(spelled(name))
    value = r"""["[]|true|false|\{(?![^{}]{0,200}workspace)"""
    entry = re.compile(rf"{spelled(name)} ?= ?(?:{value})|dependencies\.{spelled(name)}")
    for snippet in (each for each in reading.snippets if each.role is not Role.OLD):
        has_tables = "dependencies]" in snippet.text or "[package]" in snippet.text
        of_a_member = snippet.path not in roots and "[workspace" not in snippet.text and has_tables
        lines = () if of_a_member else enumerate(snippet.text.split("\n"), snippet.line)
        yield from (Excerpt(snippet.source, at, line) for at, line in lines if entry.search(line[:1000]))
    for sentence in (each for each in reading.sentences if word.search(each.text)):
        context = " ".join((sentence.text, *sentence.block.leads[:2])).lower()[:1000]
        if entry.search(sentence.text[:1000]) or (_OF_THE_ROOT.search(context) and _ADDS.search(context)):
            yield Excerpt(reading.packet.source, sentence.line, sentence.quote)
