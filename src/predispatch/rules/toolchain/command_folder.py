"""A `cd` leads to a folder that a worker will have."""

import posixpath
from collections.abc import Iterator

from predispatch.claims.commands.folders import Move
from predispatch.core.ruling import Edit, Output, Ruling, held, unverifiable, violated
from predispatch.ground.evidence import absence, presence
from predispatch.ground.toolchain.documents import join
from predispatch.rules.case import Case, Rule
from predispatch.rules.paths.mentioned import out_of_reach
from predispatch.rules.paths.missing import missing
from predispatch.rules.toolchain.plan_text import before_and_own, speaking_of, text_of
from predispatch.rules.toolchain.sites import Site, rule_on

_MAKERS = ("git clone", "worktree add", "mkdir", " create", " init", " new ", "tar ", "unzip")


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, _judge)


def _judge(site: Site) -> Iterator[Ruling]:
    move, case = site.call.move, site.case
    if move is None:
        return
    claim = site.claim(move.written)
    if move.personal:
        yield _personal(site, move)
    elif move.stranded and move.to.path:
        yield _stranded(site, move, move.stranded, move.to.path)
    elif move.to.path and case.after.is_folder(move.to.path):
        yield held(claim, f"`{move.to.path}/` is there to enter.", presence(case.after, move.to.path))
    elif move.missing is not None:
        yield out_of_reach(case, claim, move.missing, folder=True) or _missing(site, move, move.missing)


def _stranded(site: Site, move: Move, here: str, meant: str) -> Ruling:
    return violated(
        site.claim(move.written),
        f"An earlier `cd` on this line has entered `{here}/`, which has no `{move.written}`.",
        absence(join(here, move.written)),
        presence(site.case.after, meant),
        fix="Drop the second `cd`." if here == meant else f"Write `cd {posixpath.relpath(meant, here)}`.",
        blocking=site.step.purpose.ordered and not site.call.guarded,
    )


def _personal(site: Site, move: Move) -> Ruling:
    claim, path = site.claim(move.written), move.to.path
    if path is None:
        return violated(
            claim,
            f"`{move.written}` is a path on one person's machine, which a worker may not have.",
            Output(f"cd {move.written}", "an absolute path, outside any worker's checkout"),
            fix="Use a path relative to the repository's root: `cd .` for the root itself.",
            blocking=False,
        )
    here = site.call.folder.path or ""
    edits: tuple[Edit, ...] = () if here or move.to.guessed else site.respelled(move.written, path or ".")
    return violated(
        claim,
        f"`{move.written}` is in its author's own checkout. A worker that has it would leave its own, and check that.",
        presence(site.case.after, path),
        fix=f"Write `cd {path}`." if path else "Write `cd .`, or drop it: a worker starts at the root.",
        edits=edits,
        blocking=False,
    )


def _missing(site: Site, move: Move, path: str) -> Ruling:
    case, claim = site.case, site.claim(move.written)
    name = path.rpartition("/")[2].lower()
    lines = (
        line for each in speaking_of(before_and_own(case), name) for line in text_of(each).split("\n") if name in line
    )
    made = (maker in line.replace(f"cd {name}", "").partition("&& cd")[0] for line in lines for maker in _MAKERS)
    if "git clone" in site.step.script.text or any(made):
        return unverifiable(claim, f"`{path}/` is not in the tree, but a step may make it.")
    if not case.packet.native and case.after.named(move.written.strip("./")):
        return unverifiable(claim, f"`{move.written}` is a folder further down, so this depends on an earlier `cd`.")
    return missing(case, claim, path, [], site.step.purpose.ordered and not site.call.guarded)


RULE = Rule("command-folder", "A `cd` leads to a folder that a worker will have.", check)
