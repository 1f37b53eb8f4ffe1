"""A definition that the tree has, but not where the task will look for it."""

from collections.abc import Iterable

from predispatch.claims.file_names import extension, is_source, is_test, language_family
from predispatch.claims.names.leanings import KINDS, is_pointed_at, is_worked_on
from predispatch.claims.names.mentions import Named, makes, names_in
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.lines import declared, is_comment, may_define
from predispatch.rules.names.presumption import edited_sources
from predispatch.rules.names.stated import claim_of, not_there, path_said


def misplaced(case: Case, named: Named) -> Ruling | None:
    name, said = named.name, path_said(named)
    to_change = named.noun in KINDS and is_worked_on(named)
    if not (to_change or (said and is_pointed_at(named))):
        return None
    files = [said] if said else [] if case.reading.shared else edited_sources(case)
    if not files or not all(is_source(each) and case.tree.is_file(each) for each in files):
        return None
    lines = _lines_with(case, files, name)
    if (lines and not to_change) or any(_defines(name, each) for each in lines) or _may_arrive(case, name, files):
        return None
    where = f"`{files[0]}` does not define" if len(files) == 1 else "None of the task's files defines"
    if to_change and (home := _home(case, name, files)):
        reason = f"{where} `{name}`. It is in `{home.path}`."
        return violated(claim_of(named), reason, home, fix=f"Name `{home.path}`.", blocking=False)
    if lines or not said or _is_in_other_files(case, name, said):
        return None
    with unrecorded():
        choices = lookup.names_of(resolver(case.before), files)
    return not_there(claim_of(named), name, f"{where} `{name}`.", lookup.not_found(name, said), choices, blocking=False)


def _defines(name: str, line: str) -> bool:
    """A name alone on its line is in a wrapped import. Rust may add to a type in any file."""
    if line.lstrip().startswith("impl"):
        return True
    return may_define(name, line) and not line.strip().removesuffix(",").isidentifier()


def _may_arrive(case: Case, name: str, files: list[str]) -> bool:
    if any(makes(each) and each.name == name for each in names_in(case.reading)):
        return True
    changes = [change for path in files for change in (*case.before.changes(path), *case.drift(path))]
    shown = (each.text for change in changes for each in change.snippets)
    return any(name in each.quote for each in changes) or any(name in declared(each) for each in shown)


def _home(case: Case, name: str, files: list[str]) -> Excerpt | None:
    """The one file of their language that defines the name, if the task does not speak of that file."""
    families, tests = {language_family(extension(each)) for each in files}, all(map(is_test, files))
    homes = [
        hit
        for hit in lookup.sightings(case, name)
        if name in declared(hit.excerpt) and not is_comment(hit.excerpt) and "import " not in hit.excerpt
        if language_family(extension(hit.path)) in families and (tests or not is_test(hit.path))
    ]
    alone = len({each.path for each in homes}) == 1
    return homes[0] if alone and homes[0].path not in case.found(lookup.packet_files) else None


def _is_in_other_files(case: Case, name: str, said: str) -> bool:
    """The sentence's file may be only where the name is to be used, if another file of the task defines it."""
    others = (path for path in case.found(lookup.packet_files) if path != said and path in case.reading.changed_paths)
    return any(name in declared(line) for line in _lines_with(case, others, name))


def _lines_with(case: Case, paths: Iterable[str], name: str) -> list[str]:
    return [case.before.lines(path)[at - 1] for path in paths for at in lookup.lines_with(case.before, path, name)]
