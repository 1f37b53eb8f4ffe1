"""Whether a value is of one of the project's own types, where it cannot be told which."""

from itertools import islice
from typing import TYPE_CHECKING

from predispatch.claims.file_names import is_test
from predispatch.resolve.habits import SEVERAL_WORDS, type_name
from predispatch.resolve.members import lineage
from predispatch.resolve.values import Instance, Missing, Type, Unit
from predispatch.syntax.expressions import Call, Member, Step, dotted, last_name
from predispatch.syntax.languages import pathspecs

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_KEYWORDS = {
    "python": ("class ",),
    "typescript": ("class ", "interface "),
    "go": ("type ",),
    "rust": ("struct ", "enum ", "trait "),
}
# Libraries have types of these names too.
_COMMON = frozenset(
    ("client", "response", "request", "result", "error", "event", "context", "config", "server", "session", "state")
)
_WITNESSES = 4


def is_own(code: "Resolver", unit: Unit, member: Member) -> bool:
    owner = code.value(unit, member.owner, member.static)
    if isinstance(owner, Type | Instance):
        if isinstance(code.lookup(unit, member), Missing):
            return not owner.symbols[-1].planned
        # A library's base, a derive or a hook may give any member. A fragment's class only hides its own.
        whole = all(isinstance(each, Type) for each in lineage(code, owner.symbols))
        return whole and owner.symbols[-1].planned and _is_declared(code, unit, owner.symbols[-1].definition.name, True)
    name = dotted(member.owner)
    if name in ("self", "this") or _is_named_for_a_type(code, unit, last_name(member.owner)):
        return not isinstance(member.owner, Call)
    return _is_made_by_own(code, unit, member) or _has_own_methods(code, unit, member)


def _is_named_for_a_type(code: "Resolver", unit: Unit, name: str) -> bool:
    title = type_name(name)
    if not SEVERAL_WORDS.search(title) and any(name in scope.names for scope in unit.facts.scopes):
        return False  # one word says too little of a value that the block itself makes
    return len(title) > 3 and title.lower() not in _COMMON and _is_declared(code, unit, title, False)


def _is_declared(code: "Resolver", unit: Unit, title: str, exactly: bool) -> bool:
    """Whether the tree has a type of this name, or one with a name of more words that ends so."""
    language = unit.facts.language
    loosely = not exactly and SEVERAL_WORDS.search(title)
    for hit in code.ground.base.search(title, *pathspecs(language), word=not loosely) if title else ():
        for keyword in _KEYWORDS[language]:
            before, _, after = hit.excerpt.partition(keyword)
            words = after.replace("(", " ").replace(":", " ").replace("<", " ").split()
            named = bool(words) and (words[0].endswith(title) if loosely else words[0] == title)
            if named and before.strip() in ("", "export", "export abstract", "pub") and not is_test(hit.path):
                return True
    return False


def _is_made_by_own(code: "Resolver", unit: Unit, member: Member) -> bool:
    """As after `gauge = new TideGauge()`, with no import to say which."""
    name = dotted(member.owner)
    bound = [each for scope in unit.facts.scopes for each in scope.names.get(name, ())]
    values = (each.value.operand if isinstance(each.value, Step) else each.value for each in bound)
    titles = [
        *(last_name(each.type) for each in bound),
        *(last_name(each) for each in values if isinstance(each, Call)),
    ]
    return any(each[:1].isupper() and _is_declared(code, unit, each, True) for each in titles[:_WITNESSES])


def _has_own_methods(code: "Resolver", unit: Unit, member: Member) -> bool:
    """Whether another method that the block calls on the same value is one that the project defines."""
    name, language = dotted(member.owner), unit.facts.language
    uses = (each for each in unit.facts.uses if isinstance(each, Member) and each.called)
    others = dict.fromkeys(each.name for each in uses if name and dotted(each.owner) == name and each is not member)
    for other in islice(filter(SEVERAL_WORDS.search, others), _WITNESSES):
        hits = code.ground.base.search(f"{other}(", *pathspecs(language))
        paths = dict.fromkeys(each.path for each in hits if f".{other}(" not in each.excerpt and not is_test(each.path))
        layers = (layer for path in islice(paths, _WITNESSES) for layer in code.layers(path))
        if any(path.endswith(f".{other}") for layer in layers for path, _ in layer.facts.walk()):
            return True
    return False
