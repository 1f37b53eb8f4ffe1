"""How a Python class is called: through `__init__`, or with its fields."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from predispatch.resolve.language import Signature
from predispatch.resolve.members import bases, lineage, members_of, own
from predispatch.resolve.python import orm
from predispatch.resolve.python.library import DATACLASSES, KEEPS_MEMBERS, MODELS, SETTINGS, SQL_MODEL, base_members
from predispatch.resolve.records import record_signatures
from predispatch.resolve.values import Foreign, Function, Instance, Symbol, Type, Unknown, Value
from predispatch.syntax.expressions import Call, Expression, Generic, Literal, dotted, last_name
from predispatch.syntax.facts import Definition, Parameter, Passing, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_FIELD_MAKERS = ("field", "Field", "ib", "attrib")
_ANY_NAME = Parameter("fields", Passing.NAMED_REST, True)


def constructors(code: "Resolver", made: Type) -> list[Signature] | Unknown | Foreign:
    line, title = lineage(code, made.symbols), made.symbols[0].definition.name
    if reason := next((why for each in _symbols(line) if (why := altered(each.definition))), None):
        return Unknown(reason)
    for each in line:
        if isinstance(each, Type):
            if written := tuple(own(code, each.symbols, "__init__") or own(code, each.symbols, "__new__")):
                return _written(code, made, written)
            if _is_dataclass(each):
                return _fields(code, each, Passing.EITHER)
        elif not isinstance(each, Foreign):
            return Unknown(f"`{title}` has a base that could not be resolved")
        elif each.name in (*SETTINGS, SQL_MODEL) or orm.inherited(each.name):
            return _optional_fields(code, made, each)
        elif each.name in MODELS or each.last in ("TypedDict", "NamedTuple"):
            return _fields(code, made, Passing.EITHER if each.last == "NamedTuple" else Passing.NAME)
        elif each.last not in ("ABC", "Generic", "Protocol", "object"):
            plain = base_members(each.name) is not None
            return each if plain else Unknown(f"`{title}` takes its constructor from `{each.name}`")
    if all(each.planned for each in made.symbols) and isinstance(code.member(made, "\0"), Unknown):
        return Unknown(f"the plan may show only a part of `{title}`")
    return [Signature(made.symbols[-1], ())]


def altered(definition: Definition) -> str | None:
    """Why a class may not be what its body shows."""
    for each in definition.decorators:
        if last_name(each) not in KEEPS_MEMBERS and not dotted(each).startswith("pytest."):
            return f"the decorator `{dotted(each)}` may change `{definition.name}`"
        if last_name(_keyword(each, "metaclass")) not in ("", "ABCMeta"):
            return f"`{definition.name}` has a metaclass"
    return None


def _written(code: "Resolver", made: Type, written: tuple[Symbol, ...]) -> list[Signature] | Unknown:
    if any(each.definition.sort is not Sort.FUNCTION for each in written):
        return Unknown("its constructor is assigned, not defined")
    function = Function(written, Instance(made.symbols))
    answers = [code.language("python").signature(function, each) for each in written]
    return next((each for each in answers if isinstance(each, Unknown)), None) or [
        each for each in answers if isinstance(each, Signature)
    ]


def _symbols(line: list[Value]) -> list[Symbol]:
    return [symbol for each in line if isinstance(each, Type) for symbol in each.symbols]


def _is_dataclass(kind: Type) -> bool:
    return any(last_name(each) in DATACLASSES for symbol in kind.symbols for each in symbol.definition.decorators)


def _keyword(call: Expression, *names: str) -> Expression:
    arguments = call.arguments if isinstance(call, Call) else ()
    return next((each.value or Literal("?") for each in arguments if each.name in names), None)


def _text(expression: Expression) -> str:
    return (expression.string or expression.text) if isinstance(expression, Literal) else ""


def _fields(code: "Resolver", made: Type, passing: Passing) -> list[Signature] | Unknown:
    line = lineage(code, made.symbols)
    if any(
        not isinstance(each, Type) and not (isinstance(each, Foreign) and base_members(each.name) is not None)
        for each in line
    ):
        return Unknown(f"`{made.symbols[0].definition.name}` may inherit fields from outside this repository")
    found = _layered(code, made, passing)
    if _reshapes_input(line):
        return [replace(each, open=True) for each in found]
    if allows_extra(line):
        return [replace(each, parameters=(*each.parameters, _ANY_NAME)) for each in found]
    return [replace(each, drops=True) for each in found] if _ignores_extra(line) else found


def _optional_fields(code: "Resolver", made: Type, base: Foreign) -> list[Signature] | Unknown:
    """Settings come from the environment too, and a row's columns from the database: any member may be given."""
    members = members_of(code, made)
    if members.incomplete or _reshapes_input(lineage(code, made.symbols)):
        return Unknown(members.incomplete or "it may change what it is given")
    declared = _layered(code, made, Passing.NAME)
    fields = [name for name, each in members.named.items() if each.definition.sort is not Sort.CLASS]
    names = [each.name for signature in declared for each in signature.parameters]
    names += (name for name in fields if not name.startswith("__") and name != "model_config")
    if base.name.startswith("django."):
        names += ("pk", "id", *(f"{name}_id" for name in fields))
    parameters = tuple(Parameter(name, Passing.NAME, True) for name in dict.fromkeys(names))
    return [Signature(made.symbols[-1], parameters, record=True, open=any(each.open for each in declared))]


def _layered(code: "Resolver", made: Type, passing: Passing) -> list[Signature]:
    def compute() -> list[Signature]:
        parents = [each for each in reversed(bases(code, made.symbols)) if isinstance(each, Type)]
        above = [signature for each in parents for signature in _layered(code, each, passing)[:1]]
        inherited = tuple(parameter for each in above for parameter in each.parameters)
        marks = [each for symbol in made.symbols for each in symbol.definition.decorators]
        by_name = any(_text(_keyword(each, "kw_only")) == "True" for each in marks)
        lenient = any(_text(_keyword(each, "total")) == "False" for each in marks)
        counts = passing is Passing.NAME or _is_dataclass(made) or not parents
        field = partial(_parameters, Passing.NAME if by_name else passing, lenient, counts)
        found = record_signatures(code, made.symbols, lambda each: field(_in_full(made, each)), inherited)
        return [replace(each, open=each.open or any(other.open for other in above)) for each in found]

    return code.once(("fields", made, passing), compute, [])


def _in_full(made: Type, field: Symbol) -> Symbol:
    """A plan that shows a real field again as a bare `Field(...)` may only be leaving its arguments out."""
    value = field.definition.value
    if not field.planned or not isinstance(value, Call) or last_name(value) not in _FIELD_MAKERS:
        return field
    if any(each.name or _text(each.value) != "..." for each in value.arguments):
        return field
    real = (
        Symbol(each.unit, member) for each in made.symbols if not each.planned for member in each.definition.members
    )
    return next((each for each in real if each.definition.name == field.definition.name), field)


def _parameters(passing: Passing, lenient: bool, counts: bool, field: Symbol) -> list[Parameter]:
    definition, kind = field.definition, field.definition.type
    if definition.assigned or not definition.annotated or not counts or last_name(kind) in ("ClassVar", "KW_ONLY"):
        return []
    makers = [each for each in (definition.value, *_metadata(kind)) if isinstance(each, Call)]
    optional = lenient or last_name(kind) == "NotRequired" or definition.name[0] == "_" or any(map(_defaults, makers))
    optional |= definition.optional and last_name(definition.value) not in _FIELD_MAKERS
    if any(_text(_keyword(each, "init")) == "False" for each in makers):
        return []
    if any(_text(_keyword(each, "kw_only")) == "True" for each in makers):
        passing = Passing.NAME
    aliases = [_keyword(each, "alias", "validation_alias") for each in makers]
    others = [_text(each) for alias in aliases for each in (alias, *(a.value for a in getattr(alias, "arguments", ())))]
    others += [definition.name.lstrip("_")] if definition.name[0] == "_" else []
    named = [Parameter(each, Passing.NAME, True) for each in others if each and each != definition.name]
    return [Parameter(definition.name, passing, optional or any(aliases) or _may_be_none(kind), kind), *named]


def _metadata(kind: Expression) -> tuple[Expression, ...]:
    return kind.arguments[1:] if isinstance(kind, Generic) and last_name(kind) == "Annotated" else ()


def _may_be_none(kind: Expression) -> bool:
    """Before its second version, pydantic gave these a default."""
    return last_name(kind) in ("Optional", "Any")


def _defaults(maker: Call) -> bool:
    first = next((each.value or Literal("?") for each in maker.arguments if each.name in (None, "default")), None)
    given = first is not None and _text(first) != "..."
    return last_name(maker) in _FIELD_MAKERS and (given or _keyword(maker, "default_factory", "factory") is not None)


def _setting(line: list[Value], name: str) -> Expression:
    """One of pydantic's settings, from `model_config`, an inner `Config` or the class's keywords."""
    for symbol in _symbols(line):
        for each in (
            *symbol.definition.decorators,
            *(m.value for m in symbol.definition.members if m.name == "model_config"),
        ):
            if found := _keyword(each, name):
                return found
        for inner in (each for each in symbol.definition.members if each.name == "Config"):
            if found := next((each.value or Literal("?") for each in inner.members if each.name == name), None):
                return found
    return None


def allows_extra(line: list[Value]) -> bool:
    extra = _setting(line, "extra")
    return extra is not None and (_text(extra) or last_name(extra)) not in ("forbid", "ignore")


def _ignores_extra(line: list[Value]) -> bool:
    """As a pydantic model does unless it is told otherwise."""
    extra = _setting(line, "extra")
    is_model = any(isinstance(each, Foreign) and each.name in MODELS for each in line)
    return is_model and (extra is None or (_text(extra) or last_name(extra)) == "ignore")


def _reshapes_input(line: list[Value]) -> bool:
    marks = (each for symbol in _symbols(line) for member in symbol.definition.members for each in member.decorators)
    early = any(
        last_name(each) in ("model_validator", "root_validator")
        and _text(_keyword(each, "mode", "pre")) not in ("after", "")
        for each in marks
    )
    return early or _setting(line, "alias_generator") is not None
