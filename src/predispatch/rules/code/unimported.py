"""Names that a whole Python definition uses, and that neither its block nor its file brings in."""

from collections.abc import Iterator

from predispatch.core.ruling import Ruling, violated
from predispatch.ground.evidence import presence
from predispatch.resolve.sources import unreadable
from predispatch.resolve.values import Unit
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.prose import has_word, makes, naming
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Member, Name
from predispatch.syntax.facts import Sort
from predispatch.syntax.reader import ELISION


def free_names(unit: Unit) -> Iterator[Name]:
    """The first use of each name that is called or read from, and that the snippet binds nowhere."""
    facts = unit.facts
    if facts.language != "python" or facts.errors or facts.open:
        return
    whole = [each for each in (*facts.definitions, *facts.loose) if each.sort in (Sort.FUNCTION, Sort.CLASS)]
    seen = {"self", "cls"}.union(*(scope.names for scope in facts.scopes))
    for head in (each.owner if isinstance(each, Member) else each.callee for each in facts.uses):
        if not isinstance(head, Name) or head.name in seen:
            continue
        if any(each.line <= head.line <= each.end_line for each in whole):
            seen.add(head.name)
            yield head


def rule_unimported(site: Site, name: Name) -> Iterator[Ruling]:
    """It only warns: a worker adds an import as soon as the code fails for want of it."""
    path, code, python = site.unit.path, site.code, site.code.language("python")
    if path is None or python.builtin(site.unit, name.name) or is_guessed(site.snippet) or _is_sketch(site):
        return
    if python.top(site.unit, 0, name.name, False) or unreadable(code.ground, path) or _is_seen_to(site, name.name):
        return
    reason = f"`{name.name}` is neither imported nor defined in `{path}`, and no step adds it."
    fix = f"Show the import of `{name.name}`, or use a name that is there."
    yield violated(site.claim(name.name, name.line), reason, presence(code.ground, path), fix=fix, blocking=False)


def _is_sketch(site: Site) -> bool:
    """It may leave out the lines that bind the name, or be indented inside a function that does."""
    comments = (line for line in site.lines if line.lstrip().startswith(("#", "...")))
    nested = site.snippet.text.lstrip("\n")[:1].isspace() and not site.unit.facts.loose
    return nested or any(map(ELISION.search, comments))


def _is_seen_to(site: Site, name: str) -> bool:
    """Whether the plan's prose adds the name, or its file has it in a way that was not understood."""
    path, tree = site.unit.path or "", site.case.tree
    if tree.is_file(path) and has_word(tree.text(path), name):
        return True
    unplaced = (site.code.snippet(each) for each in site.code.companions if name in each.text and is_guessed(each))
    shown = any(each and name in each.facts.scopes[0].names for each in unplaced)
    told = (sentence for each in site.readings for sentence in naming(each, name))
    return shown or any("import" in each.text.lower() or makes(each, name, True) for each in told)
