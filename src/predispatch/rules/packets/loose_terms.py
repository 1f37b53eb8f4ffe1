"""Looking up what a plan names only loosely. A term holds if the tree is as the plan takes it to be."""

from collections.abc import Iterator
from contextlib import suppress

from predispatch.claims.file_names import is_source
from predispatch.claims.terms import Form, Term, find_terms
from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Evidence, Excerpt, Ruling, held
from predispatch.ground.evidence import absence, cite, presence
from predispatch.ground.toolchain.programs import programs
from predispatch.ground.toolchain.project import project_names
from predispatch.ground.view import Ground
from predispatch.rules.case import Case
from predispatch.rules.dependencies.ecosystems import ECOSYSTEMS
from predispatch.rules.names import lookup
from predispatch.rules.names.lines import declares, is_comment

_MOST = 20  # terms to search the whole tree for


def present(case: Case) -> Iterator[Ruling]:
    terms = [each for each in case.found(find_terms) if not each.new]
    searched = [each for each in terms if each.form in (Form.NAME, Form.TEXT)][:_MOST]
    for term in terms:
        found = _by_name(case, term) or (_in_code(case, term) if term in searched else None)
        if found:
            yield held(term.claim, *found)


def new(case: Case) -> Iterator[Ruling]:
    for term in [each for each in case.found(find_terms) if each.new][:_MOST]:
        name = term.claim.subject
        if term.form is Form.PATH and not case.before.named(name.rstrip("/")):
            yield held(term.claim, f"`{name}` does not exist yet.", absence(name))
        elif term.form is not Form.PATH and not lookup.is_sighted(case, name) and not lookup.unsearched(case.tree):
            yield held(term.claim, f"The repository does not have `{name}` yet.", lookup.not_found(name))


def _by_name(case: Case, term: Term) -> tuple[str, Evidence] | None:
    ground, name = case.tree, term.claim.subject.rstrip("/")
    if name.lower() in project_names(ground) and f"`{name} " not in term.claim.quote:
        return None  # any plan may name its own project, unless as a command to run
    if term.form is Form.MODULE:
        stem = name.replace(".", "/")
        path = next(iter(ground.named(f"{stem}.py") or ground.named(f"{stem}/__init__.py")), None)
        return (f"`{path}` exists.", presence(ground, path)) if path else None
    if term.form in (Form.WORD, Form.NAME) and (entry := _declared(ground).get(name.lower())):
        return f"`{entry.path}` declares `{name}`.", entry
    if term.form is Form.PATH or (term.form is Form.WORD and "-" in name):
        # The plan's own folder is there whatever the plan says.
        paths = (each for each in ground.named(name) if not f"{case.packet.source}/".startswith(f"{each}/"))
        if path := min(paths, key=len, default=None):
            return f"`{path}` exists.", presence(ground, path)
    return None


def _in_code(case: Case, term: Term) -> tuple[str, Evidence] | None:
    name = term.claim.subject
    for hit in (each for each in lookup.sightings(case, name) if is_source(each.path)):
        if term.form is Form.NAME and declares(name, hit.excerpt):
            return f"`{hit.path}` defines `{name}`.", hit
        if term.form is Form.TEXT and not is_comment(hit.excerpt):
            return f"`{hit.path}` has `{name}`.", hit
    return None


def _declared(ground: Ground) -> dict[str, Excerpt]:
    """The programs that the repository builds and the packages that it depends on, in lower case."""

    def read() -> dict[str, Excerpt]:
        entries = programs(ground)
        for system in ECOSYSTEMS.values():
            for path in system.everywhere(ground):
                with suppress(OutOfReach):
                    entries = system.declared(ground, path).entries | entries
        return {name.lower(): cite(ground, each.path, each.line) for name, each in entries.items()}

    return ground.memo("declared names", read)
