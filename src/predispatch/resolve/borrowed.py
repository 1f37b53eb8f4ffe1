"""What a name means in a snippet that leaves out its import."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from predispatch.claims.file_names import is_test
from predispatch.core.patterns import lazy
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground
from predispatch.resolve.find import files_with
from predispatch.resolve.sources import mentions
from predispatch.resolve.values import Found, Instance, Module, Symbol, Type, Unit, Unknown, Value
from predispatch.syntax.expressions import Member, Name, dotted
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import language_of, pathspecs

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_SEVERAL_WORDS = lazy(r"[a-z][A-Z]|[a-z]_[a-z]")
_TYPE_NAME = lazy(r"[A-Z]\w*[a-z]{2}")
# A folder with more files than this says little about any one of them.
_FOLDER = 40
_WITNESSES = 4
_SCHEMAS = ("proto", "prisma", "graphql")


def borrowed(code: "Resolver", unit: Unit, name: str, typed: bool) -> Value | None:
    """What the plan's other snippets import as `name`, or the files beside a new one, or the files that it names."""
    others = [each for snippet in code.companions if name in snippet.text and (each := code.snippet(snippet))]
    meanings = _imported(code, unit, others, name, typed)
    if not meanings and unit.path and not shows_imports(unit) and _SEVERAL_WORDS.search(name):
        beside = (each for path in _neighbours(code, unit.path, name) for each in code.layers(path))
        meanings = _imported(code, unit, beside, name, typed)
        meanings = meanings if len(meanings) > 1 else []
    # The plan may mean something new by the name, or a local of the function that it does not show.
    drafted = any(name in each.facts.scopes[0].names for each in others if each.path is None)
    if not meanings and not drafted and _may_be_shared(unit, name):
        meanings = [] if _is_generated(code, name) else _in_context(code, unit, name, typed)
    if not meanings and not typed and name[0].islower():
        meanings = _by_use(code, unit, name)
    # A module's name is too often a variable's as well.
    return meanings[0] if len(set(meanings)) == 1 and not isinstance(meanings[0], Module) else None


def shows_imports(unit: Unit) -> bool:
    return bool(unit.facts.package) or any(each.scope == 0 for each in unit.facts.imports)


def files_named_for(ground: Ground, name: str, language: str) -> list[str]:
    """For `TideGauge`, `tide-gauge.ts`, `tide_gauge.py` and their like."""
    words = [each.lower() for each in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+", name)]
    stems = dict.fromkeys((name, "-".join(words), "_".join(words)))
    found = (path for stem in stems for each in pathspecs(language) for path in ground.named(stem + each[1:]))
    return list(islice(found, 2 * _WITNESSES))


def _imported(code: "Resolver", unit: Unit, others: Iterable[Unit], name: str, typed: bool) -> list[Value]:
    same = (each for each in others if each is not unit and each.facts.language == unit.facts.language)
    named = (Symbol(each, found) for each in same for scope in each.facts.scopes for found in scope.names.get(name, ()))
    values = (code.settle(Found((each,)), typed) for each in named if each.definition.sort is Sort.IMPORT)
    return [each for each in values if not isinstance(each, Unknown)]


def _neighbours(code: "Resolver", path: str, name: str) -> list[str]:
    """A few of the files that use a name, under the nearest folder that exists."""
    tree = code.ground.base
    if tree.exists(path):
        return []
    folder = next(each for each in parents(path) if not each or tree.is_folder(each))
    files = [each for each in tree.files(folder) if language_of(each) == language_of(path)]
    having = (each for each in files if mentions(tree, each, name))
    return list(islice(having, _WITNESSES)) if len(files) <= _FOLDER else []


def _may_be_shared(unit: Unit, name: str) -> bool:
    """A type, or a function with a name that few would give twice. In Go no import brings in a bare name."""
    called = _SEVERAL_WORDS.search(name) and unit.snippet and f"{name}(" in unit.snippet.text
    return unit.facts.language != "go" and bool(_TYPE_NAME.match(name) or called)


def _is_generated(code: "Resolver", name: str) -> bool:
    """Code that is made from a schema is not in the tree, and its types often have the names of written ones."""
    schemas = (path for suffix in _SCHEMAS for path in code.ground.glob(f"**/*.{suffix}"))
    return any(mentions(code.ground, path, f" {name} {{") for path in schemas)


def _in_context(code: "Resolver", unit: Unit, name: str, typed: bool) -> list[Value]:
    """The files that the plan names come first, since a name may mean something else far away."""
    language = unit.facts.language
    paths = (*code.context, *files_named_for(code.ground, name, language))
    having = (each for each in dict.fromkeys(paths) if language_of(each) == language and each != unit.path)
    values = _defined(code, (each for each in having if mentions(code.ground, each, name)), name, typed)
    return list(islice(values, _WITNESSES)) or _in_tree(code, language, name, typed)


def _in_tree(code: "Resolver", language: str, name: str, typed: bool) -> list[Value]:
    """For a type with a name of several words. What tests define for themselves is not for others to use."""
    if not _TYPE_NAME.match(name) or not _SEVERAL_WORDS.search(name):
        return []
    paths = (each for each in files_with(code, name, language) if not is_test(each))
    return list(_defined(code, islice(paths, _WITNESSES), name, typed))


def _by_use(code: "Resolver", unit: Unit, name: str) -> list[Value]:
    """A local that is not shown is of the type that it is named after, if that has most of the members used on it."""
    uses = (each for each in unit.facts.uses if isinstance(each, Member) and isinstance(each.owner, Name))
    used = {each.name: each.called for each in uses if dotted(each.owner) == name}
    if not any(map(_SEVERAL_WORDS.search, used)):
        return []
    title, language = "".join(each[:1].upper() + each[1:] for each in name.split("_")), unit.facts.language
    paths = dict.fromkeys((unit.path or "", *code.context, *files_named_for(code.ground, title, language)))
    having = (each for each in paths if language_of(each) == language and mentions(code.ground, each, title))
    named = (
        Symbol(layer, definitions[0])
        for path in islice(having, 2 * _WITNESSES)
        for layer in code.layers(path)
        for each, definitions in layer.facts.scopes[0].names.items()
        if each.endswith(title)
    )
    kinds = (code.value(each.unit, Name(each.definition.name, 1, 0, 0), typed=True) for each in named)
    owners = dict.fromkeys(Instance(each.symbols) for each in kinds if isinstance(each, Type))
    return [each for each in owners if _has_most(code, each, used)]


def _has_most(code: "Resolver", owner: Instance, used: dict[str, bool]) -> bool:
    had = [name for name, called in used.items() if isinstance(code.member(owner, name, called=called), Found)]
    return 2 * len(had) >= len(used) and any(map(_SEVERAL_WORDS.search, had))


def _defined(code: "Resolver", paths: Iterable[str], name: str, typed: bool) -> Iterator[Value]:
    for layers in filter(None, map(code.layers, paths)):
        found = code.language(layers[0].facts.language).top(layers[-1], 0, name, typed)
        if isinstance(found, Found) and not isinstance(value := code.settle(found, typed), Unknown):
            yield value
