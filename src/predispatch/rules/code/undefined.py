"""Names that a block uses, and that neither it nor its file brings in.

Plans leave imports out of their fragments, so there a name counts only if no import could bring it.
"""

import re
from collections.abc import Iterator

from predispatch.core.patterns import lazy
from predispatch.core.ruling import Evidence, Excerpt, Ruling, violated
from predispatch.core.text import has_word
from predispatch.ground.evidence import presence
from predispatch.packet.whole import FORMAT as DESIGN
from predispatch.resolve.ambient import is_ambient
from predispatch.resolve.borrowed import shows_imports
from predispatch.resolve.sources import shown_whole, texts_of, unreadable
from predispatch.resolve.values import Missing, Unit
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.prose import makes, naming
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Name
from predispatch.syntax.facts import Facts, Sort
from predispatch.syntax.languages import fence_dialect, pathspecs
from predispatch.syntax.reader import ELISION
from predispatch.syntax.references import Reference, references

# A library's names are mostly of one word, and so are the locals that a fragment does not show.
_SEVERAL_WORDS = lazy(r"[a-z\d][A-Z]|[A-Za-z]_[A-Za-z]")
_IMPORTS = lazy(r"\b(?:import|use|require|export|declare|global)\b|^[\w\s,{}]*+;?$")
_SCHEMAS = ("*.proto", "*.prisma", "*.graphql", "*.vue", "*.svelte", "*.templ")


def free_names(unit: Unit, broken: bool = False) -> Iterator[Reference]:
    """The first use of each name that the snippet does not bind for that place. `broken` code is read too."""
    facts, snippet = unit.facts, unit.snippet
    dialect = snippet and fence_dialect(snippet.language, unit.path)
    if not snippet or not dialect or facts.open or (facts.errors and not broken):
        return
    if any(star.module != "super" for scope in facts.scopes[1:] for star in scope.stars):
        return
    seen = {"self", "cls", *facts.scopes[0].names, *(each.name for each in facts.loose)}
    local = _locals(facts)
    for use in references(snippet.text, dialect, lambda name: name not in seen):
        first, last = use.function or (1, 2**31)
        if not any(line is None or first <= line <= last for line in local.get(use.name, ())):
            seen.add(use.name)
            yield use
        elif facts.language != "python":
            seen.add(use.name)


def _locals(facts: Facts) -> dict[str, list[int | None]]:
    """The lines that bind each name below the top. Only in Python is it sure that one function cannot see another's."""
    found: dict[str, list[int | None]] = {}
    for scope in facts.scopes[1:]:
        apart = facts.language == "python" and scope.sort is not Sort.CLASS
        for name, named in scope.names.items():
            found.setdefault(name, []).extend(each.line if apart else None for each in named)
    return found


def rule_undefined(site: Site, use: Reference) -> Iterator[Ruling]:
    unit, name, language = site.unit, use.name, site.code.language(site.unit.facts.language)
    script, whole = _is_script(site), _is_whole_file(site)
    if not (script or whole or _is_placed(site, use)) or is_ambient(unit.facts.language, name):
        return
    if not script and _is_an_outline(site, whole):
        return
    if unit.facts.language == "rust" and (name.endswith("_") or (use.qualifies and name.islower())):
        return  # a macro, as the reader spells it, or a crate
    if language.builtin(unit, name) or language.top(unit, 0, name, False) or unit.facts.guarded(use.line):
        return
    claim = site.claim(name, use.line)
    if script:
        if not unit.facts.scopes[0].stars:
            reason, fix = f"The script neither imports nor defines `{name}`.", f"Import `{name}` in the script."
            yield violated(claim, reason, Excerpt(site.snippet.source, claim.line, claim.quote), fix=fix)
        return
    # Where no import gives a bare name, it is missing from its package. The ruling on a call says so itself.
    packaged = not use.qualifies and isinstance(language.undefined(unit, Name(name, use.line, 0, 0)), Missing)
    if (packaged and use.called) or _is_seen_to(site, use, whole):
        return
    if packaged and not is_guessed(site.snippet):
        whole = True
    if found := _fault(site, use, whole):
        fix = f"Show where `{name}` comes from, or use a name that is there."
        yield violated(claim, found[0], found[1], fix=fix, blocking=False)


def _is_script(site: Site) -> bool:
    """A program inside a command has no file to take names from."""
    snippet, facts = site.snippet, site.unit.facts
    inside = snippet.path is None and snippet not in site.case.reading.snippets
    return inside and facts.language == "python" and bool(facts.imports)


def _is_an_outline(site: Site, whole: bool) -> bool:
    """A design with no tasks shows a file in pieces, and leaves the rest to whoever plans the work."""
    if site.case.packet.format != DESIGN or site.unit.facts.language == "python":
        return False
    return not whole or len(site.code.layers(site.unit.path or "")) > 1


def _is_whole_file(site: Site) -> bool:
    path, ground = site.unit.path, site.code.ground
    if path is None or ground.origin(path) is not None or not shows_imports(site.unit):
        return False
    return shown_whole(ground, path) and site.code.layers(path)[-1].snippet == site.snippet and not leaves_out(site)


def leaves_out(site: Site) -> bool:
    """Whether a comment stands for lines that are not shown."""
    return any(ELISION.search(line) for line in site.lines if line.lstrip().startswith(("#", "//", "/*", "...")))


def _is_placed(site: Site, use: Reference) -> bool:
    """Whether a fragment's name stands in a whole definition, for a file whose other names can be read."""
    path, text = site.unit.path, site.snippet.text
    if path is None or not use.whole or is_guessed(site.snippet) or unreadable(site.code.ground, path):
        return False
    # An indented function may stand inside another, which binds the name.
    if leaves_out(site) or (text.lstrip("\n")[:1].isspace() and not site.unit.facts.loose):
        return False
    if site.unit.facts.language == "python" and (use.called or use.qualifies):
        return True
    # A new file that shows no import at all leaves them to the worker.
    return bool(_SEVERAL_WORDS.search(use.name)) and any(each.facts.imports for each in site.code.layers(path))


def _is_seen_to(site: Site, use: Reference, whole: bool) -> bool:
    """Whether the plan may bring the name in, or the file has it in a way that was not understood."""
    name, path = use.name, site.unit.path or ""
    if site.case.tree.is_file(path) and has_word(name, texts_of(site.case.tree, path)[0]):
        return True
    comments = (re.split(r"#|//", line, maxsplit=1)[1:] for line in site.lines if name in line)
    if any(has_word(name, each[0]) for each in comments if each):
        return True
    readings = (*site.readings, *site.case.neighbours.shared(), *site.others)
    told = (sentence for each in (site.readings[:1] if whole else readings) for sentence in naming(each, name))
    if any("import" in each.text.lower() or (not whole and makes(each, name, True)) for each in told):
        return True
    blocks = (each for reading in readings for each in reading.snippets if name in each.text and each != site.snippet)
    shown = (site.code.snippet(each) for each in blocks if each.path == path or is_guessed(each))
    return any(each is None or _may_bind(each.facts, name) for each in shown)


def _may_bind(facts: Facts, name: str) -> bool:
    return bool(facts.errors) or any(name in scope.names for scope in facts.scopes)


def _fault(site: Site, use: Reference, whole: bool) -> tuple[str, Evidence] | None:
    name, ground, language = use.name, site.code.ground, site.unit.facts.language
    hits = ground.search(name, *pathspecs(language), *_SCHEMAS, word=True)
    if language == "typescript":
        # Any other name may be one that the runtime gives.
        sure = _is_imported(name, hits) if hits else bool(_SEVERAL_WORDS.search(name))
    else:
        sure = True
    reason = f"`{name}` is neither imported nor defined in `{site.unit.path}`, and no step adds it."
    return (reason, presence(ground, site.unit.path or "")) if sure else None


def _is_imported(name: str, hits: list[Excerpt]) -> bool:
    clauses = (each.excerpt.partition(" from ")[0] for each in hits if each.excerpt.startswith("import "))
    return any(has_word(name, each) for each in clauses)
