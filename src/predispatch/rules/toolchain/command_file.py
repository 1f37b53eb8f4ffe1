"""The files that a command runs or reads are there when the task is done."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims import cues
from predispatch.claims.commands.operands import Operand, Use, operands_of
from predispatch.claims.commands.places import find_operand, start_of
from predispatch.claims.commands.steps import find_steps
from predispatch.claims.file_names import is_source, is_test, language_family
from predispatch.claims.mentions import Mention
from predispatch.claims.reading import Reading
from predispatch.core.change import Action, Role
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, Status, held, unverifiable, violated
from predispatch.ground.evidence import absence, presence
from predispatch.ground.toolchain.documents import join
from predispatch.ground.toolchain.locks import is_lock, lock_in_place_of
from predispatch.rules.case import Case, Rule
from predispatch.rules.names.lines import is_comment
from predispatch.rules.paths.likely import likely_path
from predispatch.rules.paths.mentioned import out_of_reach, promise
from predispatch.rules.paths.missing import missing
from predispatch.rules.toolchain.plan_text import afterwards, before_and_own, speaking_of, text_of
from predispatch.rules.toolchain.sites import Site, rule_on

_WRITES = lazy(r"\b(?:add|create|write|generate)\b", re.I)
_TEST_FIRST = lazy(r"\b(?:write|add) (?:the |an? )?failing ")
_WRITES_TEST = lazy(r"\b(?:write|add|create|implement)\b[^\n.]{0,60}?\b(?:tests?|specs?)\b|\b(?:tdd|red|failing)\b")
_TO_COVER = lazy(r"[ ,(]*+(?:covering|to cover|asserting)\b")
_RENAMES = lazy(r"(?:rename|move)\b(?![^:]{0,200}\b(?:in|from)$)")
_BUILT = frozenset({"dist", "build", "target", "out", "node_modules", "coverage", "tmp", ".venv", "venv"})


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, lambda site: (_judge(site, each) for each in operands_of(site.call)))


def _judge(site: Site, operand: Operand) -> Ruling | None:
    case, folder = site.case, site.call.folder.path
    if folder is None or (path := join(folder, operand.path)).startswith("..") or not path:
        return None
    claim = site.claim(operand.path)
    if operand.use is Use.STAGE and is_lock(path):
        return _shared_lock(site, operand, path)
    found = find_operand(case.after, case.reading.bearings, folder, operand)
    if found is not None:
        wrong_place = found != path and operand.use is not Use.FILTER and site.placed
        if wrong_place and _surely_at(case, found, path) and not _expects_nothing(site, operand):
            return _elsewhere(site, operand, found)
        return held(claim, f"`{found}` is there when the command runs.", presence(case.after, found))
    if _expects_nothing(site, operand) or not _BUILT.isdisjoint(path.split("/")[:-1]):
        return None
    if deletion := next((each for each in case.reading.changes if path in (each.path, each.origin)), None):
        reason = f"`{path}` is gone when the task is done: this task {deletion.action}s it."
        if deletion.action in (Action.DELETE, Action.MOVE) and operand.use is Use.RUN and site.step.purpose.verifies:
            return violated(claim, reason, promise(deletion), blocking=case.packet.native)
        return None
    return out_of_reach(case, claim, path) or _missing(site, operand, path)


def _surely_at(case: Case, found: str, sought: str) -> bool:
    """A plan may write a new file's path from a package too. Not so if only its own reading has a folder to go in."""
    home, other = posixpath.dirname(found), posixpath.dirname(sought)
    return case.tree.exists(found) or (bool(home) and case.tree.is_folder(home) and not case.after.is_folder(other))


def _expects_nothing(site: Site, operand: Operand) -> bool:
    """`ls old.py` may be there to show that the file is gone, and `git add` stages deletions."""
    if operand.use is Use.STAGE:
        return bool(site.case.after.changes(join(site.call.folder.path or "", operand.path)))
    probes = site.call.program in ("ls", "test", "cat")
    doubts = site.call.guarded or site.call.command.negated or site.call.command.quiet
    return operand.use is Use.INSPECT and (
        not site.step.purpose.verifies or (probes and (doubts or site.step.purpose.finds_nothing))
    )


def _shared_lock(site: Site, operand: Operand, path: str) -> Ruling | None:
    """A tool makes its lock file where there is none, unless the package shares one or locks with another tool."""
    placed = "/" in operand.path or site.placed
    if not placed or not (used := lock_in_place_of(site.case.tree, path)):
        return None
    return violated(
        site.claim(operand.path),
        f"`{path}` does not exist, and installing will not make it: the package's lock file is `{used}`.",
        presence(site.case.tree, used),
        absence(path),
        fix=f"Write `{posixpath.relpath(used, site.call.folder.path or '.')}`.",
        blocking=False,
    )


def _elsewhere(site: Site, operand: Operand, found: str) -> Ruling:
    folder = site.call.folder.path or ""
    written, start = posixpath.relpath(found, folder or "."), start_of(found, operand)
    return violated(
        site.claim(operand.path),
        f"The command runs in {f'`{folder}/`' if folder else 'the root'}, which has no `{operand.path}`.",
        presence(site.case.after, found),
        absence(join(folder, operand.path)),
        fix=f"Write `{written}`" + (f", or run it in `{start}/`." if start else "."),
        blocking=operand.use is not Use.STAGE and site.step.purpose.ordered,
    )


def _missing(site: Site, operand: Operand, path: str) -> Ruling:
    case, claim, purpose = site.case, site.claim(operand.path), site.step.purpose
    if doubt := None if site.stated else _doubt(site, operand, path):
        return unverifiable(claim, f"`{path}` is not in the tree, but {doubt}.")
    firm = purpose.ordered and not _awaits_test(site, path)
    firm = firm and (operand.use is not Use.INSPECT or is_source(path) or site.call.program != "ls")
    ruling = missing(case, claim, path, [], firm)
    if ruling.status is not Status.VIOLATED:
        return ruling
    hidden = (site.call.guarded or site.call.command.negated or site.call.command.quiet) and purpose.verifies
    # A search of several places still searches the others.
    harmless = operand.use is Use.STAGE or (operand.use is Use.INSPECT and len(operands_of(site.call)) > 1)
    likely = likely_path(case.before, path)
    meant = posixpath.relpath(likely.path, site.call.folder.path or ".") if likely and likely.path else ""
    return replace(
        ruling,
        reason=ruling.reason + " The command hides that error, so it cannot fail." * (hidden and not harmless),
        blocking=ruling.blocking and not harmless and (hidden or not site.call.guarded),
        edits=ruling.edits or (site.respelled(operand.path, meant) if likely and likely.clear else ()),
    )


def _doubt(site: Site, operand: Operand, path: str) -> str | None:
    """A plan may name a new file only in the command that runs it."""
    case = site.case
    if case.packet.native and case.reading.boundary.closed:
        return None
    name = posixpath.basename(path)
    readings = speaking_of(before_and_own(case), name)
    named = (each for reading in readings for each in reading.mentions if name in each.path.split("/"))
    if any(_is_to_be_written(case, each) for each in named):
        return "the plan speaks of writing a path with that name in it"
    if not case.packet.native and (folder := _designed(case, path)):
        return f"the plan lays out `{folder}/`, which is still to be made"
    if _WRITES.search(site.step.purpose.note):
        return "the comment above the command speaks of writing something"
    if is_test(path) and any(_heads_code(each, name) for each in readings):
        return "a comment names it over code that the plan shows"
    if is_test(path) and not case.packet.native and (old := _renamed_test(case, path)):
        return f"the plan may rename `{old}` to it"
    if operand.use is Use.INSPECT and not is_source(path):
        earlier = (each for each in case.found(find_steps) if each.line < site.step.line)
        if any(name in each.statement.text for each in earlier) or not case.after.is_folder(posixpath.dirname(path)):
            return "it may be made when the code runs"
    code = (each for each in case.reading.snippets if each.role is Role.NEW and each.path is None)
    if is_test(path) and any("assert" in each.text or "expect(" in each.text for each in code):
        return "the task shows tests without naming their file"
    if _awaits_test(site, path) and not _left_to_others(site):
        return "the task may mean to write its failing test there"
    if is_test(path) and any(_may_write_test(each, name) for each in readings):
        return "a task that runs it writes a failing test without naming its file"
    return None


def _is_to_be_written(case: Case, mention: Mention) -> bool:
    """A plan may order a test only by saying what it is to cover."""
    if mention.stance.action or _WRITES.search(mention.sentence.masked):
        return True
    return is_test(mention.path) and not case.packet.native and _TO_COVER.match(mention.around[1]) is not None


def _heads_code(reading: Reading, name: str) -> bool:
    code = (each for each in reading.snippets if each.role is Role.NEW and language_family(each.language) != "shell")
    return any(name in line and is_comment(line) for each in code for line in each.text.split("\n", 4)[:4])


def _renamed_test(case: Case, path: str) -> str | None:
    """A test follows the file that it is named for, and a plan may rename one without giving its new name."""
    readings, (folder, name) = before_and_own(case), posixpath.split(path)
    for move in (each for reading in readings for each in reading.changes if each.origin):
        old, new = (posixpath.basename(each).partition(".")[0] for each in (move.origin or "", move.path))
        if new and old != new and case.tree.is_file(former := join(folder, name.replace(new, old, 1))):
            return former
    likely = likely_path(case.before, path)
    said = (each for reading in readings for each in reading.mentions if likely and each.path == likely.path)
    return next((each.path for each in said if _RENAMES.match(cues.unnumbered(each.around[0]))), None)


def _awaits_test(site: Site, path: str) -> bool:
    """Whether a task that names no test file of its own expects this one to fail."""
    if site.stated or (site.case.packet.native and site.case.reading.boundary.closed):
        return False
    return site.step.purpose.fails and is_test(path) and not any(map(is_test, site.case.reading.changed_paths))


def _left_to_others(site: Site) -> bool:
    """Whether the plan gives its tests files by name in other tasks, and this one has no step that writes any."""
    if _WRITES_TEST.search(text_of(site.case.reading)):
        return False
    return any(is_test(path) for each in afterwards(site.case) for path in each.changed_paths)


def _may_write_test(reading: Reading, name: str) -> bool:
    """Whether a task writes a failing test, names no file for it, and runs a file of this name by itself."""
    if reading.shared or not _TEST_FIRST.search(text_of(reading)) or any(map(is_test, reading.changed_paths)):
        return False
    runs = (operands_of(call) for step in find_steps(reading) for call in step.calls)
    return any([posixpath.basename(each.path) for each in operands] == [name] for operands in runs)


def _designed(case: Case, path: str) -> str | None:
    """The new top folder of a path, if the plan draws it as the root of a tree of files."""
    top, inside, _ = path.partition("/")
    drawn = rf"^{re.escape(top)}/[^\n]*+\n *+[├│└]"
    return top if inside and not case.tree.exists(top) and re.search(drawn, case.reading.bearings.text, re.M) else None


RULE = Rule("command-file", "The files that a command runs or reads are there when the task is done.", check)
