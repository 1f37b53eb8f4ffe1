"""A folder holds the files that the packet lists, and as many as it says."""

import posixpath
import shlex
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from predispatch.claims.data.kinds import FolderClaim
from predispatch.claims.data.topics import is_written
from predispatch.core.near import nearest
from predispatch.core.ruling import Output, Ruling, Status, held, unverifiable, violated
from predispatch.core.text import counted
from predispatch.ground.data.formats import format_of
from predispatch.ground.view import Ground
from predispatch.rules.case import Case, Rule
from predispatch.rules.data.judge import claims_of
from predispatch.rules.data.wording import line_of, listed, renamed, within
from predispatch.rules.paths.mentioned import out_of_reach
from predispatch.rules.paths.missing import missing
from predispatch.rules.paths.presumption import anchored, firm, presumption


def check(case: Case) -> Iterator[Ruling]:
    for claim, *_ in claims_of(case, FolderClaim):
        folder = "" if claim.subject in (".", "./") else posixpath.normpath(claim.subject)
        if not case.before.is_folder(folder):
            yield from _no_folder(case, claim, folder)
            continue
        # The packet may tell of the folder as the plan found it, as this task will, or as it will leave it.
        rulings = [_judge(case, claim, ground, folder) for ground in (case.before, case.tree, case.after)]
        ruling = next((each for each in rulings if each.status is Status.HELD), rulings[0])
        if ruling.status is Status.VIOLATED and not claim.declared and not claim.files and _changes(case, folder):
            ruling = unverifiable(claim, f"{ruling.reason} But the plan changes what it holds.")
        yield ruling


def _changes(case: Case, folder: str) -> bool:
    done = (change.origin or change.path for reading in case.neighbours.finished() for change in reading.changes)
    return case.after.files(folder) != case.tree.files(folder) or any(path.startswith(f"{folder}/") for path in done)


def _made(case: Case, folder: str) -> bool:
    return bool(case.after.files(folder)) or (
        case.after.exists(folder) and (case.reading.shared or is_written(case.reading, folder))
    )


def _no_folder(case: Case, claim: FolderClaim, folder: str) -> Iterator[Ruling]:
    mentions = [each for each in case.reading.mentions if each.path == folder]
    presumed = presumption(case.reading, mentions)
    if not claim.declared and (_made(case, folder) or (presumed and firm(case, presumed))):
        return
    of_data = bool(claim.files or format_of(claim.pattern)) and anchored(case, folder)
    if unreachable := out_of_reach(case, claim, folder, folder=True):
        yield unreachable
    elif claim.declared or case.packet.native or of_data:
        yield missing(case, claim, folder, mentions, True)


def _judge(case: Case, claim: FolderClaim, ground: Ground, folder: str) -> Ruling:
    deep = [path[len(folder) :].lstrip("/") for path in ground.files(folder)]
    evidence = Output(f"git ls-files -- {shlex.quote(folder or '.')}", "\n".join(deep[:20] + ["…"] * (len(deep) > 20)))
    names = {*deep, *map(posixpath.basename, deep), *(each.rstrip("/") for each in ground.children(folder))}
    if gone := [name for name in claim.files if name not in names]:
        hidden = (out_of_reach(case, claim, posixpath.join(folder, name)) for name in gone)
        near = [(name, each) for name in gone for each in nearest(name, names - set(claim.files), cutoff=80)]
        return next(filter(None, hidden), None) or violated(
            replace(claim, subject=gone[0], line=line_of(case, claim, gone[0])),
            f"`{folder}/` does not hold {listed(gone)}. It holds {listed(deep)}.",
            evidence,
            fix=f"Write {listed(new for _, new in near)}."
            if len(near) == len(gone)
            else "Name the files that it holds.",
            edits=renamed(case, claim, near) if len(near) == len(gone) else (),
        )
    matching = [
        name
        for name in deep
        if fnmatchcase(posixpath.basename(name).lower().removesuffix(".gz"), claim.pattern.lower())
    ]
    proper = [
        name
        for name in matching
        if not posixpath.basename(name).lower().startswith((".", "readme", "license", "__init__"))
    ]
    if claim.exact and (
        others := [
            name for name in proper if not {name, name.partition("/")[0], posixpath.basename(name)} & set(claim.files)
        ]
    ):
        return violated(
            claim, f"`{folder}/` also holds {listed(others)}.", evidence, fix="List them, or say that there are others."
        )
    counts = [
        len(each) for files in (matching, proper) for each in (files, [name for name in files if "/" not in name])
    ]
    truth = f"`{folder}/` holds {counted(counts[0], f'`{claim.pattern}` file' if claim.pattern != '*' else 'file')}"
    if claim.count is None or any(within(count, claim.count, claim.bound) for count in counts):
        return held(claim, f"`{folder}/` holds {listed(claim.files)}." if claim.files else f"{truth}.", evidence)
    if claim.count > counts[0] and (
        hidden_one := out_of_reach(case, claim, posixpath.join(folder, claim.pattern.replace("*", "x")))
    ):
        return unverifiable(claim, f"{truth} that git tracks, and others there are ignored.", *hidden_one.evidence)
    # A miscount of source files changes nothing that the worker builds. A miscount of its inputs does.
    inputs = bool(format_of(claim.pattern)) or (bool(proper) and all(map(format_of, proper)))
    return violated(
        claim,
        f"{truth}, not {claim.count:,}: {listed(matching)}.",
        evidence,
        fix=f"Write {counts[0]:,}.",
        blocking=inputs and claim.bound != "about",
    )


RULE = Rule("folder-holds", "A folder holds the files that the packet lists, and as many.", check, (FolderClaim,))
