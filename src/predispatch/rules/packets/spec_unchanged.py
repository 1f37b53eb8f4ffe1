"""The spec has not changed since the packet was cut from it."""

from collections.abc import Iterator
from itertools import zip_longest

from predispatch.core.claim import Claim
from predispatch.core.errors import InputError, OutOfReach
from predispatch.core.ruling import Output, Ruling, held, unverifiable, violated
from predispatch.core.text import decode, split_lines
from predispatch.core.validate import key_line
from predispatch.ground.evidence import cite, presence
from predispatch.ground.history import describe_commit, read_at
from predispatch.rules.case import Case, Rule

_RECUT = "Check the packet against the spec as it is now, and set `spec_commit` to that commit."


def check(case: Case) -> Iterator[Ruling]:
    path, commit, text = case.packet.spec_path, case.packet.spec_commit, case.packet.text
    if case.reading.shared or not (path or commit):
        return
    line = key_line(text, "spec_commit") or key_line(text, "spec_path") or 1
    claim = Claim(subject=path or commit or "", line=line, quote=text.split("\n")[line - 1].strip())
    path = path and path.removeprefix("./")
    if path and not case.tree.is_file(path):
        # This group is loaded before work is shared out, and these bring most other rules with them.
        from predispatch.rules.paths.mentioned import out_of_reach
        from predispatch.rules.paths.missing import missing

        yield out_of_reach(case, claim, path) or missing(case, claim, path, [], True)
    elif commit and describe_commit(case.tree, commit) is None:
        yield _no_commit(case, claim, commit)
    elif path and commit:
        try:
            yield _compare(case, claim, path, commit)
        except (OutOfReach, InputError) as reason:
            yield unverifiable(claim, f"{reason}.")
    elif path:
        yield held(
            claim, f"`{path}` exists. With no `spec_commit`, a change to it goes unnoticed.", presence(case.tree, path)
        )
    else:
        yield unverifiable(claim, "There is no `spec_path` to compare.", fix="Name the spec in `spec_path`.")


def _no_commit(case: Case, claim: Claim, commit: str) -> Ruling:
    if case.tree.tree.repository.shallow:
        return unverifiable(
            claim, f"Commit {commit} is not in this clone, which is shallow.", fix="Run `git fetch --unshallow`."
        )
    evidence = Output(f"git log -1 --oneline {commit}", "unknown revision")
    return violated(claim, f"`spec_commit` is {commit}, and this repository has no such commit.", evidence, fix=_RECUT)


def _compare(case: Case, claim: Claim, path: str, commit: str) -> Ruling:
    old = read_at(case.tree, commit, path)
    if old is None:
        return violated(claim, f"`{path}` did not exist in {commit}.", presence(case.tree, path), fix=_RECUT)
    pairs = enumerate(zip_longest(split_lines(decode(old, path)), case.tree.lines(path)), 1)
    line = next((number for number, (then, now) in pairs if then != now), None)
    if line is None:
        return held(claim, f"`{path}` is as it was in {commit}.", cite(case.tree, path))
    reason = f"`{path}` has changed since {commit}, from line {line}. See `git diff {commit} -- {path}`."
    return violated(claim, reason, cite(case.tree, path, line), fix=_RECUT)


RULE = Rule("spec-unchanged", "The spec has not changed since `spec_commit`.", check)
