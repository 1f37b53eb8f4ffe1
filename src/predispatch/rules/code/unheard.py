"""Names that a block uses, and that are nowhere in the repository's code and brought in nowhere in the plan.

This needs neither the block's file nor its imports, so it also reaches fragments and summaries of interfaces.
"""

from collections.abc import Iterator
from itertools import islice

from predispatch.claims.customary import CUSTOMARY
from predispatch.claims.reading import Reading
from predispatch.core.change import Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.core.text import has_word
from predispatch.packet.whole import FORMAT as DESIGN
from predispatch.resolve.ambient import is_ambient
from predispatch.resolve.find import by_name
from predispatch.resolve.resolver import resolver
from predispatch.resolve.values import Missing
from predispatch.rules.case import Case
from predispatch.rules.code.excuses import is_hedged
from predispatch.rules.code.prose import naming
from predispatch.rules.code.site import Site, sites
from predispatch.rules.names.lookup import not_found
from predispatch.syntax.expressions import Name
from predispatch.syntax.facts import TYPES, Sort
from predispatch.syntax.languages import fence_dialect, pathspecs
from predispatch.syntax.references import Reference, references

NOT_DOCS = (".", ":!*.md", ":!*.mdx", ":!*.rst", ":!.predispatch")
_SEVERAL_WORDS = lazy(r"[a-z\d][A-Z]|[A-Za-z]_[A-Za-z]|[A-Z]{2}[a-z]")
_DECLARES = lazy(
    r"\b(?:def|class|func|function|fn|interface|struct|enum|trait|type|const|let|var|static|mod|as|message|model)"
    r"(?: mut)?\*? +(?:\([^()]*\) *)?$|^\W*(?:import|from|use|export \{|pub use)\b"
)
# A packet with more such names than this outlines its code.
_FEW = 3
# A setter of state, or a handler, is a local of the component around a fragment.
_OF_A_COMPONENT = lazy(r"(?:set|on|handle)[A-Z]")
_HOLDERS = (Sort.FUNCTION, *TYPES)
_LABEL = lazy(r"\b\w{3,40}+(?:\??: [\w&<\[ ]{0,20}| [*\[\]]{0,3})$")
_GIVES = lazy(r"\)(?: ->|:) ")
_OTHER_CODE = lazy(
    r"(?i)\b(?:new|after|will|target|planned|creat\w+|produc\w+|add\w*|implement|this plan|to be|(?:plan|task|phase) \d"
    r"|librar\w+|sdk|crate|package|node_modules|site-packages|external|upstream|example|pattern|template|shape|research)"
)
_STEM = lazy(r"\w+(?=[A-Z][a-z])")
_ALONE = lazy(r"\s*+(?:,?\s*+(?:$|#|//)|(?::[^=]{0,80})?:?=(?!=))")


def rule_unheard(case: Case, said: set[str]) -> Iterator[Ruling]:
    """`said` are the names that have a finding already."""
    found = list(islice(_unheard(case), _FEW + 1))
    for site, use in found:
        if site.snippet.role is Role.OLD:
            presumed = _shows_ours(site) and not quotes_other_code(site, use.line)
        else:
            presumed = len(found) <= _FEW and _is_presumed(site, use, len(found) == 1)
        if presumed and use.name not in said:
            yield from _ruling(site, use)


def _unheard(case: Case) -> Iterator[tuple[Site, Reference]]:
    seen: set[str] = set()
    for site in _sites(case):
        facts, dialect = site.unit.facts, fence_dialect(site.snippet.language, site.unit.path)
        if not dialect or any(star.module != "super" for scope in facts.scopes for star in scope.stars):
            continue
        seen.update((name for scope in facts.scopes for name in scope.names), (each.name for each in facts.loose))
        for use in references(site.snippet.text, dialect, lambda name: name not in seen and is_telling(name)):
            if _is_shared(site, use):
                seen.add(use.name)
                if _is_unheard(site, use):
                    yield site, use


def _sites(case: Case) -> Iterator[Site]:
    for snippet in (each for each in case.reading.snippets if each.role is Role.OLD):
        code = resolver(case.before)
        if unit := code.snippet(snippet):
            yield Site(case, code, unit, snippet)
    yield from sites(case)


def is_telling(name: str) -> bool:
    return _SEVERAL_WORDS.search(name) is not None


def _is_shared(site: Site, use: Reference) -> bool:
    """A type, a constant or a function. Anything else may be a local that a fragment does not show."""
    if site.unit.facts.language == "rust" and (use.name.endswith("_") or (use.qualifies and use.name.islower())):
        return False  # a macro, as the reader spells it, or a crate
    if _OF_A_COMPONENT.match(use.name) and site.unit.facts.language == "typescript":
        return False
    return use.called or use.typed or use.name.lstrip("_")[:1].isupper()


def _is_unheard(site: Site, use: Reference) -> bool:
    name, unit = use.name, site.unit
    if name in CUSTOMARY.get(unit.facts.language, ()):
        return False  # for the rule on dependencies
    if is_ambient(unit.facts.language, name) or site.code.language(unit.facts.language).builtin(unit, name):
        return False
    if unit.facts.guarded(use.line) or site.case.tree.has_word(name, *NOT_DOCS):
        return False
    readings = (*site.readings, *site.case.neighbours.shared(), *site.case.neighbours.finished(), *site.others)
    return not any(_brings_in(site, each, name) for each in readings)


def _brings_in(site: Site, reading: Reading, name: str) -> bool:
    """What a sentence says of a name is for the rules on names."""
    if any(naming(reading, name)):
        return True
    return any(binds(site, each, name) for each in reading.snippets if name in each.text)


def binds(site: Site, snippet: Snippet, name: str) -> bool:
    unit = site.code.snippet(snippet)
    if unit is None:
        return has_word(name, snippet.text)
    facts = unit.facts
    if any(name in scope.names for scope in facts.scopes) or any(each.name == name for each in facts.loose):
        return True
    # Code that did not parse, or a comment, may declare it too.
    lines = (line[:300] for line in snippet.text.split("\n") if has_word(name, line[:300]))
    for before, _, after in (line.partition(name) for line in lines):
        if _DECLARES.search(before) or (facts.errors and not before.strip() and _ALONE.match(after)):
            return True
    return False


def quotes_other_code(site: Site, line: int) -> bool:
    """Whether what stands above a quoted line says that it is a library's, or is yet to be written."""
    remarks = (each for each in site.lines[:line] if each.lstrip().startswith(("#", "//", "/*")))
    return any(map(_OTHER_CODE.search, (site.snippet.lead, *remarks)))


def _shows_ours(site: Site) -> bool:
    """A quote with none of the repository's definitions may be from a library."""
    facts, code = site.unit.facts, resolver(site.case.tree)
    shown = (*(each for _, each in facts.walk()), *facts.loose)
    return any(by_name(code, each.name, facts.language) for each in shown if each.sort in _HOLDERS)


def _is_presumed(site: Site, use: Reference, alone: bool) -> bool:
    """Whether the block takes it to be there. New code in a sketch often leaves its helpers for the worker to write."""
    if _restates(site, use) or _twin(site, use):
        return True
    if use.typed and _GIVES.search(_before(site, use)):
        return False  # what a new function gives is most often new too
    edits, task = site.case.tree.is_file(site.unit.path or ""), site.case.packet.format != DESIGN
    return (edits and (task or (alone and not use.typed))) or (task and use.typed and alone)


def _restates(site: Site, use: Reference) -> bool:
    """Whether it stands in a definition that the repository has."""
    facts = site.unit.facts
    shown = (*(each for _, each in facts.walk()), *facts.loose)
    around = (each for each in shown if each.line <= use.line <= each.end_line and each.sort in _HOLDERS)
    names = (each.name for each in around if each.sort in TYPES or is_telling(each.name))
    return any(by_name(resolver(site.case.tree), name, facts.language) for name in names)


def _before(site: Site, use: Reference) -> str:
    return site.lines[min(use.line, len(site.lines)) - 1][:300].partition(use.name)[0]


def _twin(site: Site, use: Reference) -> Excerpt | None:
    """A line of the repository that gives the same variable a type whose name starts alike."""
    label, stem = _LABEL.search(_before(site, use)), _STEM.match(use.name)
    if not (use.typed and label and stem):
        return None
    start = label[0] + stem[0]
    hits = site.case.tree.search(start, *pathspecs(site.unit.facts.language))
    return next((each for each in hits if each.excerpt.partition(start)[2][:1].isupper()), None)


def _ruling(site: Site, use: Reference) -> Iterator[Ruling]:
    name, claim = use.name, site.claim(use.name, use.line)
    # The rule on calls speaks of a function that a Go package lacks.
    lacking = site.code.language(site.unit.facts.language).undefined(site.unit, Name(name, use.line, 0, 0))
    if is_hedged(site, claim) or (use.called and site.snippet.role is Role.NEW and isinstance(lacking, Missing)):
        return
    yield violated(
        claim,
        f"No code in the repository has `{name}`, and no step defines or imports it.",
        not_found(name),
        *filter(None, [_twin(site, use)]),
        fix=f"Use a name that is there, or add a step that defines or imports `{name}`.",
        blocking=False,
    )
