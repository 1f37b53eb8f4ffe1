"""Each file that a step changes is inside the boundary, and is not forbidden."""

import posixpath
import re
from collections.abc import Iterator

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.goals import is_goal
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.names.mentions import Named, makes
from predispatch.claims.names.use import Use
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain
from predispatch.core.change import Action, Change
from predispatch.core.claim import Claim, Intent
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Evidence, Ruling, held, violated
from predispatch.ground.evidence import presence
from predispatch.ground.ignore import ignored_by
from predispatch.packet import whole
from predispatch.resolve.sources import cite_symbol
from predispatch.rules.boundary.limits import entry_for, listing, may_change, why_not, widening
from predispatch.rules.case import Case, Rule
from predispatch.rules.names.lookup import definitions
from predispatch.rules.names.stated import about_the_tree, claim_of

_VERBS = {Action.CREATE: "creates", Action.DELETE: "deletes", Action.MOVE: "moves"}
_INSTRUCTS = lazy(r"[\W\d]*+(?:step \d++\W++)?(?:in|update|modify|edit|extend|add|change|remove)\b", re.I)
_ONLY_USES = lazy(
    r"(?:\b(?:like|similar to|same as|using|via|mirroring|matching|following|calling|that (?:calls|uses))\b[^,;]{0,60}"
    r"|\b(?:with|for|around) (?:the )?¤(?: \w+)?|\([^()]*) (?:in|at|of|from)$"
)
# These tell what the finished program does.
_NOT_A_STEP = lazy(
    r"\b(?:writes|creates|produces|generates|adds|writing|creating|adding|generating|output|save|store|emit)\b[^.;]*$"
)


def check(case: Case) -> Iterator[Ruling]:
    boundary = case.reading.boundary
    if case.reading.shared or not (boundary.listed or boundary.forbidden):
        return
    seen, mentions = set(), _changed_files(case.reading)
    for change in case.reading.changes:
        for path in filter(None, (change.path, change.origin)):
            if path not in seen and not change.folder and change.source == case.packet.source:
                seen.add(path)
                yield from filter(None, [_rule(case, change, path, mentions.get(path, []))])
    for named in about_the_tree(case) if boundary.closed else ():
        yield from _by_name(case, named, seen)


def _changed_files(reading: Reading) -> dict[str, list[Mention]]:
    found: dict[str, list[Mention]] = {}
    for each in files_in(reading.mentions):
        if each.stance.action:
            found.setdefault(each.path, []).append(each)
    return found


def _rule(case: Case, change: Change, path: str, said: list[Mention]) -> Ruling | None:
    boundary = case.reading.boundary
    steps = [each for each in said if not is_goal(each.sentence.block) and (each.stance.listed or _is_step(each))]
    line, quote = (steps[0].line, steps[0].sentence.quote) if steps else (change.line, change.quote)
    hedged = bool(steps) and all(each.stance.intent is Intent.HEDGED for each in steps)
    claim = Claim(subject=path, line=line, quote=quote, intent=Intent.HEDGED if hedged else Intent.PRESUMED)
    if boundary.allows(path):
        return held(claim, f"`{path}` is inside the boundary.", entry_for(case, path)) if boundary.closed else None
    if not (steps or _is_shown(case, change, path, said)) or (
        not case.tree.exists(path) and ignored_by(case.tree, path)
    ):
        return None
    if may_change(case, path) and not _worth_telling(case, path, steps):
        return None
    evidence = [presence(case.before, path)] if case.before.exists(path) else []
    return _outside(case, claim, f"This step {_VERBS.get(change.action, 'changes')} `{path}`, which", path, *evidence)


def _is_step(mention: Mention) -> bool:
    before = plain(mention.sentence.masked[: mention.token.start])[-200:]
    if _ONLY_USES.search(before) and not re.search(r"\b(?:replace|swap)", before):
        return False
    if mention.stance.action is not Action.WRITE:
        return True
    if re.search(r"\b(?:test|cover|include|commit|copy|port|record|register|wire)(?: the)?$", before):
        return not mention.place.found
    return not _NOT_A_STEP.search(before) and (is_source(mention.path) or mention.place.found)


def _is_shown(case: Case, change: Change, path: str, said: list[Mention]) -> bool:
    """A command, or a code block under the file's name, is a step too. A block may only quote the file, though."""
    if said:
        return False
    if not change.snippets:
        return change.action in (Action.MOVE, Action.DELETE) and case.before.is_file(change.origin or path)
    real = "".join(case.before.text(path).split()) if case.before.origin(path) and is_source(path) else ""
    lines = ["".join(line.split()) for each in change.snippets for line in each.text.split("\n")[1:]]
    instructs = any(
        re.search(r"\b(?:add|append|update|change|replace|write|create|edit)\b", each.lead, re.I)
        for each in change.snippets
    )
    return instructs and any(line not in real for line in lines)


def _worth_telling(case: Case, path: str, steps: list[Mention]) -> bool:
    """An open list is often loose. It misleads when a step plainly edits a real source file that it leaves out."""
    boundary, name = case.reading.boundary, posixpath.basename(path)
    # A list in a document without tasks is seldom meant to cover all of it.
    if not boundary.listed or case.packet.format == whole.FORMAT or name in map(posixpath.basename, boundary.paths):
        return False
    edits = (each for each in steps if each.stance.action is Action.EDIT and each.stance.intent is Intent.PRESUMED)
    plainly = any(_INSTRUCTS.match(each.sentence.masked) and not each.stance.listed for each in edits)
    return plainly and is_source(path) and not is_test(path) and case.tree.is_file(path)


def _by_name(case: Case, named: Named, seen: set[str]) -> Iterator[Ruling]:
    """ "Add `limit` to `Settings`" edits the file of `Settings`, although it does not name it."""
    if named.use not in (Use.CHANGED, Use.REMOVED) and not (makes(named) and len(named.token.parts) > 1):
        return
    if not re.search(r"\b(?:add|update|modify|edit|change|fix|refactor|rename|create|define)\b", named.before):
        return  # "extend" may mean a subclass, and "remove" or "wire" only a use
    if named.where.file and named.where.next_to:
        return
    title = named.holder if named.holder and named.holder[0].isupper() and not named.owner else named.name
    symbols = [each for each in definitions(case, title) if each.unit.path]
    paths = {each.unit.path or "" for each in symbols}
    passed = re.search(r"\bto(?: the)?$", named.before) and not title[0].isupper()
    if (
        len(paths) != 1
        or passed
        or named.noun.startswith("call")
        or not (named.token.quoted or named.noun or named.token.called or not title.isalpha())
    ):
        return
    path = paths.pop()
    # Go and Rust can add a method from another file.
    apart = (
        path.endswith((".go", ".rs")) and title[0].isupper() and not re.search(r"\bfields?\b", named.sentence.masked)
    )
    if path not in seen and not may_change(case, path) and not apart:
        seen.add(path)
        yield _outside(
            case,
            claim_of(named, path),
            f"This step changes `{title}`, whose file `{path}`",
            path,
            cite_symbol(case.before, symbols[0]),
        )


def _outside(case: Case, claim: Claim, what: str, path: str, *evidence: Evidence) -> Ruling:
    stopped = not may_change(case, path)
    return violated(
        claim,
        f"{what} {why_not(case, path)}.",
        *evidence,
        entry_for(case, path),
        fix=f"Move the step to a prerequisite packet, or {widening(case, path)}."
        if stopped
        else f"List `{path}` among the task's files.",
        edits=listing(case, path),
        blocking=stopped and (case.packet.native or case.reading.boundary.closed),
    )


RULE = Rule("boundary-edit", "Each file that a step changes is inside the boundary, and is not forbidden.", check)
