"""The one place where names are resolved."""

from collections.abc import Callable, Hashable
from importlib import import_module
from typing import TypeVar

from predispatch.core.change import Snippet
from predispatch.ground.view import Ground
from predispatch.resolve import evaluate, members, scopes, sources
from predispatch.resolve.language import Language
from predispatch.resolve.unions import narrowed
from predispatch.resolve.values import (
    UNKNOWN,
    Either,
    Foreign,
    Found,
    Instance,
    Lookup,
    Missing,
    Module,
    Type,
    Unit,
    Unknown,
    Value,
    best,
    options_of,
)
from predispatch.syntax.expressions import Expression, Import, Member, Name

T = TypeVar("T")
C = TypeVar("C")

# Real chains of inference are far shorter, and Python's stack is not much deeper.
_DEPTH = 60


def resolver(ground: Ground) -> "Resolver":
    return ground.memo("resolver", lambda: Resolver(ground))


def _module_key(unit: Unit, imported: Import) -> tuple[Hashable, ...]:
    return "module", unit, imported.module, imported.scope, imported.name is None


class Resolver:
    """Answers for one ground, planned code included. `typed` reads an expression as a type or a module path."""

    def __init__(self, ground: Ground, companions: tuple[Snippet, ...] = (), context: tuple[str, ...] = ()) -> None:
        """A fragment may use names of its `companions` and its `context`: the plan's snippets, and the files named."""
        self.ground = ground
        self.companions = companions
        self.context = context
        self._languages: dict[str, Language] = {}
        self._pending: set[Hashable] = set()

    def language(self, name: str) -> Language:
        if name not in self._languages:
            self._languages[name] = import_module(f"predispatch.resolve.{name}").LANGUAGE(self)
        return self._languages[name]

    def once(self, key: tuple[Hashable, ...], compute: Callable[[], T], circular: C) -> T | C:
        """Remember an answer. A question that leads back to itself gets `circular`."""
        if key in self._pending or len(self._pending) > _DEPTH:
            return circular
        self._pending.add(key)
        try:
            return self.ground.memo((self, key), compute)
        finally:
            self._pending.discard(key)

    def looking_in(self, module: Value, name: str, typed: bool) -> bool:
        """Two modules may import `*` from each other. Going round again would find nothing new."""
        return ("in", module, name, typed) in self._pending

    def file(self, path: str, bodies: bool = False) -> Unit:
        """A real file. Raises OutOfReach. Outside Python, `calls` and `uses` are whole only with `bodies`."""
        return sources.file_unit(self.ground, path, bodies)

    def snippet(self, snippet: Snippet) -> Unit | None:
        return sources.snippet_unit(self.ground, snippet)

    def layers(self, path: str) -> tuple[Unit, ...]:
        """A file's planned code, newest first, and then the real file."""
        return sources.layers(self.ground, path)

    def module(self, unit: Unit, imported: Import) -> Lookup:
        """The module of an import. It is first-party unless this is `Foreign` or `Unknown`."""
        language = self.language(unit.facts.language)
        return self.once(_module_key(unit, imported), lambda: language.module(unit, imported), UNKNOWN)

    def finding(self, unit: Unit, imported: Import) -> bool:
        """Whether this import's module is being looked for. Its own names cannot be a part of its path."""
        return _module_key(unit, imported) in self._pending

    def lookup(self, unit: Unit, expression: Name | Member | Import, typed: bool = False) -> Lookup:
        """The definitions that a name, a member or an import refers to."""
        return self.once(("lookup", unit, expression, typed), lambda: self._lookup(unit, expression, typed), UNKNOWN)

    def _lookup(self, unit: Unit, expression: Name | Member | Import, typed: bool) -> Lookup:
        if isinstance(expression, Name):
            return scopes.in_scope(self, unit, expression, typed)
        if isinstance(expression, Member):
            owner = self.value(unit, expression.owner, typed=expression.static)
            owner = owner if expression.static else self.language(unit.facts.language).receiver(owner)
            return self.member(
                narrowed(self, owner, expression.tags), expression.name, called=expression.called, typed=typed
            )
        module = self.module(unit, expression)
        language = self.language(unit.facts.language)
        if expression.name in (None, "*") or isinstance(module, Missing):
            return language.whole(module) if isinstance(module, Module) and not expression.name else module
        return language.imported(unit, expression, self.settle(module, typed=True), typed)

    def value(self, unit: Unit, expression: Expression, typed: bool = False) -> Value:
        """What an expression stands for. A call's `callee` gives the `Function`, `Type` or `Foreign` that it runs."""
        if expression is None:
            return UNKNOWN
        key = ("value", unit, expression, typed)
        return self.once(key, lambda: evaluate.expression(self, unit, expression, typed), UNKNOWN)

    def instance(self, unit: Unit, annotation: Expression) -> Value:
        """A value of the type that an annotation names."""
        return evaluate.instance(self, unit, self.value(unit, annotation, typed=True))

    def settle(self, lookup: Lookup, typed: bool = False) -> Value:
        """What was found, with imports and aliases followed."""
        if isinstance(lookup, Missing):
            return Unknown(f"it depends on `{lookup.name}`, which was not found")
        return evaluate.found(self, lookup, typed) if isinstance(lookup, Found) else lookup

    def member(self, owner: Value, name: str, *, called: bool = False, typed: bool = False) -> Lookup:
        """A member of a module or a type, inherited ones too. `Missing` is a proof; `Unknown` says why not."""
        match owner:
            case Module():
                language = self.language(owner.language)
                return self.once(("in", owner, name, typed), lambda: language.exported(owner, name, typed), UNKNOWN)
            case Type() | Instance():
                key = ("of", owner, name, called)
                return self.once(key, lambda: members.member(self, owner, name, called), UNKNOWN)
            case Either():
                return best(self.member(each, name, called=called, typed=typed) for each in options_of(owner))
            case Foreign(name="ref", arguments=(held,)) if name == "current":
                return held
            case Foreign():
                return Foreign(f"{owner.name}.{name}"[-200:])
            case Unknown():
                return Unknown(owner.reason)
        return Foreign(f"function.{name}")
