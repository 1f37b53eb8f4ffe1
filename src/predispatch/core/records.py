"""Frozen dataclasses that cost little until they are used.

`dataclass(frozen=True)` compiles six methods for each class on every start, which adds up to a fifth of a run. What
`frozen` makes is a real dataclass, so `replace`, `fields` and pydantic take it, but it compiles only `__init__`, and on
first use. The public API's classes stay plain dataclasses, so that users can inspect and subclass them as usual.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from types import MemberDescriptorType
from typing import Any, NoReturn, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def frozen(cls: type[T], /) -> type[T]: ...
@overload
def frozen(*, kw_only: bool = False, eq: bool = True, slots: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, kw_only: bool = False, eq: bool = True, slots: bool = False) -> Any:
    assert not (slots and kw_only)

    def make(plain: Any) -> Any:
        plain.__doc__ = plain.__doc__ or plain.__name__  # or `dataclass` works one out from the signature
        made = dataclass(plain, init=False, repr=False, eq=False, kw_only=kw_only, slots=slots)
        made.__init__ = _first_init(made)
        made.__repr__, made.__setattr__, made.__delattr__ = _repr, _refuse, _refuse
        if slots:
            made.__reduce__ = _reducer(made)
        if eq:
            _compare_by_fields(made)
        return made

    return make if cls is None else make(cls)


def _first_init(cls: Any) -> Callable[..., None]:
    def init(self: object, /, *arguments: object, **named: object) -> None:
        cls.__init__ = _compile_init(cls)
        cls.__init__(self, *arguments, **named)

    return init


def _compile_init(cls: Any) -> Any:
    known: dict[str, Any] = {"_set": object.__setattr__, "_MISSING": MISSING}
    positional: list[str] = []
    named: list[str] = []
    body = []
    for each in fields(cls):
        name = parameter = value = each.name
        if each.default_factory is not MISSING:
            known[f"_make_{name}"] = each.default_factory
            parameter = f"{name}=_MISSING"
            value = f"_make_{name}()" + (f" if {name} is _MISSING else {name}" if each.init else "")
        elif each.default is not MISSING:
            known[f"_default_{name}"] = each.default
            parameter, value = f"{name}=_default_{name}", name if each.init else f"_default_{name}"
        if each.init:
            (named if each.kw_only else positional).append(parameter)
        if is_slot := isinstance(slot := getattr(cls, name, None), MemberDescriptorType):
            known[f"_set_{name}"] = slot.__set__  # quicker than going by its name
        body.append(f"_set_{name}(_self, {value})" if is_slot else f"_set(_self, {name!r}, {value})")
    body.append("_self.__post_init__()" if hasattr(cls, "__post_init__") else "pass")
    parameters = ", ".join(("_self", *positional, *(("*", *named) if named else ())))
    exec(f"def __init__({parameters}): {'; '.join(body)}", known)
    known["__init__"].__qualname__ = f"{cls.__qualname__}.__init__"
    return known["__init__"]


def _compare_by_fields(cls: Any) -> None:
    names = [each.name for each in fields(cls) if each.compare]
    values = attrgetter(*names) if names else lambda _: ()

    def equals(self: object, other: object) -> Any:
        return values(self) == values(other) if other.__class__ is self.__class__ else NotImplemented

    cls.__eq__, cls.__hash__ = equals, lambda self: hash(values(self))


def _repr(self: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({shown})"


def _refuse(self: object, name: str, value: object = None) -> NoReturn:
    raise FrozenInstanceError(f"cannot change the field {name!r}")


def _reducer(cls: Any) -> Callable[[object], tuple[Any, ...]]:
    """Unpickling would set each slot in the way that `_refuse` forbids, so it calls the class instead."""
    names = [each.name for each in fields(cls)]
    if len(names) < 2:  # `attrgetter` would give no tuple
        return lambda self: (cls, tuple(getattr(self, name) for name in names))
    values = attrgetter(*names)
    return lambda self: (cls, values(self))
