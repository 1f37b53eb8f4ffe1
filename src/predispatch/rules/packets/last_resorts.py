"""What a file names only in passing. It is looked up before it is said that nothing in the file could be checked."""

from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.file_names import has_file_name, is_source
from predispatch.claims.kinds import PathClaim
from predispatch.claims.names.mentions import is_distinct, makes, names_in
from predispatch.claims.names.use import Use
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held
from predispatch.ground.evidence import presence
from predispatch.rules.case import Case, Rule
from predispatch.rules.names import lookup, name_exists, name_is_new
from predispatch.rules.names.lines import declares
from predispatch.rules.names.stated import claim_of
from predispatch.rules.paths import path_exists, path_is_new

_WORD = lazy(r"[\w./-]++")
_DOCUMENT = lazy(r"(?<![\w./-])(README|CHANGELOG|CONTRIBUTING|CLAUDE|AGENTS)(?:\.md)?(?![\w/-])")
_MOST = 20  # names to search for


def _paths_in_code(case: Case) -> Iterator[Ruling]:
    seen = set()
    for snippet in case.reading.snippets:
        for line, text in enumerate(snippet.text.split("\n"), snippet.line):
            for path in _WORD.findall(text) if "/" in text else ():
                if "/" in path and path not in seen and has_file_name(path) and case.before.is_file(path):
                    seen.add(path)
                    claim = PathClaim(subject=path, line=line, quote=path, intent=Intent.MENTIONED)
                    yield held(claim, f"`{path}` exists.", presence(case.before, path))


def _documents_in_passing(case: Case) -> Iterator[Ruling]:
    """A checklist may say no more than "update the README"."""
    seen = set()
    for sentence in case.reading.sentences:
        for name in _DOCUMENT.findall(sentence.text):
            path = min(case.before.named(f"{name}.md"), key=len, default=None)
            if path and path not in seen:
                seen.add(path)
                claim = PathClaim(subject=path, line=sentence.line, quote=sentence.quote, intent=Intent.MENTIONED)
                yield held(claim, f"`{path}` exists.", presence(case.before, path))


def _names_in_passing(case: Case) -> Iterator[Ruling]:
    said = (each for each in names_in(case.reading) if each.use not in (Use.EXAMPLE, Use.ABSENT, Use.NEW))
    plainly_code = {each.name: each for each in said if is_distinct(each) and (each.token.quoted or each.token.called)}
    for name, named in list(plainly_code.items())[:_MOST]:
        hits = (hit for hit in lookup.sightings(case, name) if is_source(hit.path))
        if not makes(named) and (hit := next((each for each in hits if declares(name, each.excerpt)), None)):
            yield held(claim_of(named), f"`{hit.path}` defines `{name}`.", hit)


def _new_names(case: Case) -> Iterator[Ruling]:
    new = {each.name: each for each in names_in(case.reading) if each.use is Use.NEW and is_distinct(each)}
    for name, named in list(new.items())[:_MOST]:
        if not lookup.is_sighted(case, name) and not lookup.unsearched(case.tree):
            yield held(claim_of(named), f"The repository does not define `{name}` yet.", lookup.not_found(name))


def _is_thin(case: Case) -> bool:
    """Whether no task of its file changes a file by name. In any other plan, there is enough to check."""
    return not (case.reading.changes or case.neighbours.plan_changes_files())


def _loosely_named(case: Case) -> Iterator[Ruling]:
    if _is_thin(case):
        from predispatch.rules.packets import loose_terms

        yield from loose_terms.present(case)


def _loosely_added(case: Case) -> Iterator[Ruling]:
    if _is_thin(case):
        from predispatch.rules.packets import loose_terms

        yield from loose_terms.new(case)


def _new_in_bare_tree(case: Case) -> Iterator[Ruling]:
    if case.reading.snippets and not case.packet.native:
        from predispatch.rules.packets import bare_tree

        yield from bare_tree.new_files(case)


def _missing_in_bare_tree(case: Case) -> Iterator[Ruling]:
    if case.reading.snippets and not case.packet.native:
        from predispatch.rules.packets import bare_tree

        yield from bare_tree.unwritten_modules(case)


# These only ever hold: a packet that does not lean on a thing is not wrong for its absence.
LAST_RESORTS: tuple[Rule, ...] = (
    replace(path_exists.RULE, check=_paths_in_code),
    replace(path_exists.RULE, check=_documents_in_passing),
    replace(name_exists.RULE, check=_names_in_passing),
    replace(name_is_new.RULE, check=_new_names),
)
# For a packet in which those find nothing either.
LOOSE_RESORTS: tuple[Rule, ...] = (
    replace(name_exists.RULE, check=_loosely_named),
    replace(name_is_new.RULE, check=_loosely_added),
    replace(path_is_new.RULE, check=_new_in_bare_tree),
    replace(path_exists.RULE, check=_missing_in_bare_tree),
)
