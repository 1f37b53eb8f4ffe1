"""What a name means in a snippet that leaves out its import."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from predispatch.claims.file_names import is_test
from predispatch.core.change import Role
from predispatch.core.patterns import lazy
from predispatch.ground.tree import parents
from predispatch.resolve.ambient import is_runtime_type
from predispatch.resolve.find import files_with
from predispatch.resolve.habits import SEVERAL_WORDS, by_use, files_named_for
from predispatch.resolve.sources import mentions
from predispatch.resolve.values import Found, Module, Symbol, Type, Unit, Unknown, Value
from predispatch.syntax.expressions import Import, Member, dotted
from predispatch.syntax.facts import TYPES, Sort
from predispatch.syntax.languages import language_of

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_TYPE_NAME = lazy(r"[A-Z]\w*[a-z]{2}|[A-Z]++_[A-Z]")  # or a constant's
# A folder with more files than this says little about any one of them.
_FOLDER = 40
_WITNESSES = 4
_SCHEMAS = ("proto", "prisma", "graphql")


def borrowed(code: "Resolver", unit: Unit, name: str, typed: bool) -> Value | None:
    """What the plan's other snippets import as `name`, or the files beside a new one, or the files that it names."""
    others = [each for snippet in code.companions if name in snippet.text and (each := code.snippet(snippet))]
    meanings = _imported(code, unit, others, name, typed)
    if not meanings and unit.path and not shows_imports(unit) and SEVERAL_WORDS.search(name):
        beside = (each for path in _neighbours(code, unit.path, name) for each in code.layers(path))
        meanings = _imported(code, unit, beside, name, typed)
        meanings = meanings if len(meanings) > 1 else []
    if not meanings and _may_be_shared(unit, name):
        # The plan may mean something new by the name, or a local of the function that it does not show.
        if any(name in each.facts.scopes[0].names for each in others if each.path is None):
            return sketched(code, unit, name)
        meanings = _in_context(code, unit, name, typed)
    if not meanings and name[0].islower():
        return (None if typed else by_use(code, unit, name)) or _go_package(code, unit, name)
    # A module's name is too often a variable's as well.
    if len(set(meanings)) != 1:
        return None
    return _go_package(code, unit, name) if isinstance(meanings[0], Module) else meanings[0]


def sketched(code: "Resolver", unit: Unit, name: str) -> Type | None:
    """A real type with the plan's sketches of it, which are shown apart from its file."""
    others = (code.snippet(each) for each in code.companions if name in each.text and each.role is Role.NEW)
    units = (unit, *(each for each in others if each and each.path is None and each.facts is not unit.facts))
    same = (each for each in units if each.facts.language == unit.facts.language)
    drafts = [Symbol(each, found) for each in same for found in each.facts.scopes[0].names.get(name, ())]
    drafts = [each for each in drafts if each.definition.sort is not Sort.IMPORT]
    if not drafts or unit.facts.language == "go" or any(each.definition.sort not in TYPES for each in drafts):
        return None
    meanings = set(_in_context(code, unit, name, True))
    real = meanings.pop() if len(meanings) == 1 else None
    if not isinstance(real, Type) or real.symbols[-1].planned or not any(_resembles(each, real) for each in drafts):
        return None
    return Type((*drafts, *real.symbols))


def _resembles(draft: Symbol, real: Type) -> bool:
    """It says that it leaves members out, or has more in common with the real type than chance would give."""
    kind = draft.definition
    uses = (
        each for each in draft.unit.facts.uses if isinstance(each, Member) and kind.line <= each.line <= kind.end_line
    )
    names = {each.name for each in uses if dotted(each.owner) in ("self", "this")} | {
        each.name for each in kind.members
    }
    common = names.intersection(each.name for each in real.symbols[-1].definition.members) - {"__init__", "constructor"}
    return kind.open or len(common) + any(map(SEVERAL_WORDS.search, (kind.name, *common))) > 1


def _go_package(code: "Resolver", unit: Unit, name: str) -> Module | None:
    """The one package that the project imports by this name, if the snippet uses it as a package."""
    if unit.facts.language != "go" or unit.facts.package:
        return None
    hits = code.ground.search(f'{name}"', "*.go")
    lines = (each.excerpt.strip().removeprefix("import ") for each in hits)
    paths = {
        each.strip('"') for each in lines if each == f'"{name}"' or (each[0] == '"' and each.endswith(f'/{name}"'))
    }
    module = code.module(unit, Import(paths.pop(), None, 1)) if len(paths) == 1 else None
    if not isinstance(module, Module):
        return None
    uses = [each for each in unit.facts.uses if isinstance(each, Member) and dotted(each.owner) == name]
    return module if any(each.static or isinstance(code.member(module, each.name), Found) for each in uses) else None


def shows_imports(unit: Unit) -> bool:
    return bool(unit.facts.package) or any(each.scope == 0 for each in unit.facts.imports)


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
    called = SEVERAL_WORDS.search(name) and unit.snippet and f"{name}(" in unit.snippet.text
    return unit.facts.language != "go" and bool(_TYPE_NAME.match(name) or called)


def _is_generated(code: "Resolver", name: str) -> bool:
    """Code that is made from a schema is not in the tree, and its types often have the names of written ones."""
    schemas = (path for suffix in _SCHEMAS for path in code.ground.glob(f"**/*.{suffix}"))
    return any(mentions(code.ground, path, f" {name} {{") for path in schemas)


def _in_context(code: "Resolver", unit: Unit, name: str, typed: bool) -> list[Value]:
    """The files that the plan names come first, since a name may mean something else far away."""
    language = unit.facts.language
    if is_runtime_type(language, name) or _is_generated(code, name):
        return []
    paths = (*code.context, *files_named_for(code.ground, name, language))
    having = (each for each in dict.fromkeys(paths) if language_of(each) == language and each != unit.path)
    values = _defined(code, (each for each in having if mentions(code.ground, each, name)), name, typed)
    return list(islice(values, _WITNESSES)) or _in_tree(code, language, name, typed)


def _in_tree(code: "Resolver", language: str, name: str, typed: bool) -> list[Value]:
    """For a type or a constant with a name of several words. What tests define is not for others to use."""
    if not _TYPE_NAME.match(name) or not ("_" in name or SEVERAL_WORDS.search(name)):
        return []
    paths = (each for each in files_with(code, name, language) if not is_test(each))
    return list(_defined(code, islice(paths, _WITNESSES), name, typed))


def _defined(code: "Resolver", paths: Iterable[str], name: str, typed: bool) -> Iterator[Value]:
    for layers in filter(None, map(code.layers, paths)):
        found = code.language(layers[0].facts.language).top(layers[-1], 0, name, typed)
        if isinstance(found, Found) and not isinstance(value := code.settle(found, typed), Unknown):
            yield value
