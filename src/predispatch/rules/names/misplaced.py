"""A definition that the tree has, but not where the task will look for it."""

from collections.abc import Iterable

from predispatch.claims.file_names import extension, is_source, is_test, language_family
from predispatch.claims.mentions import files_in
from predispatch.claims.names.leanings import (
    KINDS,
    importer,
    is_changed_in_place,
    is_place_of_edit,
    is_pointed_at,
    is_said_defined,
    is_worked_on,
)
from predispatch.claims.names.mentions import Named, makes, names_in
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.existence import is_barrel
from predispatch.rules.names.lines import declared, is_comment, may_define
from predispatch.rules.names.presumption import edited_sources, is_reworked
from predispatch.rules.names.stated import claim_of, not_there, path_said


def misplaced(case: Case, named: Named) -> Ruling | None:
    name, said = named.name, path_said(named) or (_headed_by(case, named) if is_place_of_edit(named) else None)
    # Any other wording may be about a call, so a file that only uses the name will do.
    definition = (named.noun in KINDS and is_worked_on(named)) or is_said_defined(named) or is_place_of_edit(named)
    to_change = definition or (is_worked_on(named) and (named.token.called or is_reworked(named)))
    if not (to_change or (said and is_pointed_at(named))):
        return None
    files = [said] if said else [] if case.reading.shared else edited_sources(case)
    if not files or not all(is_source(each) and case.tree.is_file(each) for each in files):
        return None
    lines = _lines_with(case, files, name)
    if (lines and not definition) or any(_defines(name, each) for each in lines) or _may_arrive(case, name, files):
        return None
    if not said and _is_in_other_files(case, name, files):
        return None
    where = f"`{files[0]}` does not define" if len(files) == 1 else "None of the task's files defines"
    if to_change and (home := _home(case, name, files)):
        reason = f"{where} `{name}`. It is in `{home.path}`."
        return violated(claim_of(named), reason, home, fix=f"Name `{home.path}`.", blocking=False)
    if lines or not said or (to_change and not definition) or _is_in_other_files(case, name, files):
        return None
    with unrecorded():
        choices = lookup.names_of(resolver(case.before), files)
    return not_there(claim_of(named), name, f"{where} `{name}`.", lookup.not_found(name, said), choices, blocking=False)


def not_in_its_file(case: Case, named: Named) -> Ruling | None:
    """Other files may have a namesake, but the one to be changed never spells it."""
    name, path = named.name, path_said(named)
    if not (is_changed_in_place(named) and path and is_source(path) and case.tree.is_file(path)):
        return None
    if _lines_with(case, [path], name) or is_barrel(case, path) or _may_arrive(case, name, [path]):
        return None
    if not named.before.startswith("¤ ") and _lines_with(case, edited_sources(case), name):
        return None  # the file is only the nearest one
    with unrecorded():
        choices = lookup.names_of(resolver(case.before), [path])
    searched = lookup.not_found(name, path)
    return not_there(claim_of(named), name, f"`{path}` has no `{name}`.", searched, choices, blocking=False)


def not_imported(case: Case, named: Named) -> Ruling | None:
    """For "`load` is already imported", of a file that never names it."""
    said, name = importer(named), named.name
    files = (
        [said] if said else [] if case.reading.shared else list(filter(is_source, sorted(case.reading.changed_paths)))
    )
    files = [path for path in files if case.tree.is_file(path)]
    if (
        not files
        or _lines_with(case, files, name)
        or any(case.before.changes(each) or case.drift(each) for each in files)
    ):
        return None
    if any(case.tree.search(everything, *files) for everything in ("import *", "::*")):
        return None
    reason = f"`{files[0]}` does not import" if len(files) == 1 else "None of the task's files imports"
    searched, fix = lookup.not_found(name, " ".join(files)), f"Add a step that imports `{name}`."
    return violated(claim_of(named), f"{reason} `{name}`.", searched, fix=fix, blocking=False)


def _headed_by(case: Case, named: Named) -> str | None:
    """The one file that the nearest heading names."""
    heading = named.sentence.block.headings[:1]
    paths = {each.path for each in files_in(case.reading.mentions) if (each.sentence.block.text,) == heading}
    return paths.pop() if len(paths) == 1 else None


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


def _is_in_other_files(case: Case, name: str, files: list[str]) -> bool:
    """Whether another file that the task changes defines it, so that these may be only where it is to be used."""
    others = (path for path in sorted(case.reading.changed_paths) if path not in files and not path.endswith(".md"))
    return any(name in declared(line) for line in _lines_with(case, others, name))


def _lines_with(case: Case, paths: Iterable[str], name: str) -> list[str]:
    return [case.before.lines(path)[at - 1] for path in paths for at in lookup.lines_with(case.before, path, name)]
