"""Whether a quoted function gives what the real one gives."""

from predispatch.core.text import words
from predispatch.resolve.find import by_name
from predispatch.resolve.resolver import Resolver
from predispatch.resolve.values import Symbol
from predispatch.syntax.expressions import Choice, Expression, Generic, Member, Name, last_name
from predispatch.syntax.facts import Sort

_PLAIN = words(
    "str int float bool bytes None string number boolean void null undefined error byte int64 float64 String u8 u32 "
    "u64 usize i32 i64 f32 f64 list dict tuple set Vec Option Result Promise Optional Array AsyncIterator "
    "AsyncGenerator"
)


def other_result(code: Resolver, shown: Symbol, real: Symbol) -> str | None:
    """A class of the project that the quote gives, and that the real function cannot give under any name."""
    these, those = _names(shown.definition.type), _names(real.definition.type)
    language = real.unit.facts.language
    strays = [each for each in these if each and each not in _PLAIN and not any(_alike(each, name) for name in those)]
    if not strays or not all(each in _PLAIN or _is_a_class(code, each, language) for each in those):
        return None
    return next((each for each in strays if _is_a_class(code, each, language)), None)


def _names(kind: Expression) -> list[str]:
    """The names in a type, with "" for each part that has none."""
    if isinstance(kind, Choice):
        return [name for each in kind.options for name in _names(each)]
    if isinstance(kind, Generic):
        base = kind.base if isinstance(kind.base, str) else last_name(kind)
        # An alias of `Result` may fix the error, so only what it gives on success is compared.
        inner = kind.arguments[:1] if base == "Result" else kind.arguments
        return [base, *(name for each in inner for name in _names(each))]
    return [last_name(kind) if isinstance(kind, Name | Member) else ""]


def _alike(one: str, other: str) -> bool:
    """An import may put a word before a name, as in `ProtoGauge`."""
    return other not in _PLAIN and (one.endswith(other) or other.endswith(one))


def _is_a_class(code: Resolver, name: str, language: str) -> bool:
    symbols = by_name(code, name, language) if name else []
    kinds = [each.definition.sort for each in symbols if each.definition in each.unit.facts.definitions]
    return bool(kinds) and all(each in (Sort.CLASS, Sort.INTERFACE, Sort.ENUM) for each in kinds)
