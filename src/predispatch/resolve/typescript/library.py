"""What is known of JavaScript's own objects and TypeScript's own types."""

from typing import TYPE_CHECKING

from predispatch.core.text import words
from predispatch.resolve.evaluate import apply, returned
from predispatch.resolve.typescript import frameworks
from predispatch.resolve.values import UNKNOWN, Foreign, Function, Value, either
from predispatch.syntax.expressions import Operation

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

GLOBALS = words(
    "Array ArrayBuffer AsyncGenerator AsyncIterable Awaited BigInt Boolean Buffer Date Error Function Generator "
    "Intl Iterable JSON Map Math NaN NonNullable Number Object Omit Partial Pick Promise PromiseLike Proxy RangeError "
    "Readonly ReadonlyArray ReadonlyMap ReadonlySet Record Reflect RegExp Required ReturnType Set String Symbol "
    "TypeError URL URLSearchParams Uint8Array WeakMap WeakSet AbortController AbortSignal Request Response Headers "
    "TextDecoder TextEncoder console document fetch globalThis localStorage navigator process require window parseInt "
    "parseFloat isNaN setTimeout clearTimeout setInterval clearInterval structuredClone encodeURIComponent "
    "React decodeURIComponent describe it test expect vi jest beforeEach afterEach beforeAll afterAll"
)
OBJECT = words("constructor hasOwnProperty isPrototypeOf toString toLocaleString valueOf __proto__")
FUNCTION = frozenset({"name", "prototype", "length", "bind", "call", "apply"})
_ERROR = frozenset({"name", "message", "stack", "cause", "captureStackTrace"})
_EMITTER = words(
    "on off once emit addListener removeListener removeAllListeners listeners rawListeners listenerCount eventNames "
    "setMaxListeners getMaxListeners prependListener prependOnceListener"
)
_LISTS = ("Array", "ReadonlyArray", "Set", "ReadonlySet", "Iterable", "AsyncIterable", "Generator", "AsyncGenerator")
# Types that have the members of their first argument, or some of them.
_TRANSPARENT = ("Readonly", "Partial", "Required", "NonNullable", "Pick", "Omit")
_SAME_LIST = ("filter", "slice", "sort", "toSorted", "reverse", "values")
_COMPONENT = words("props state context refs setState forceUpdate render contextType")
BASES = {
    **{f"react{default}.{name}": _COMPONENT for default in ("", ".default") for name in ("Component", "PureComponent")},
    **dict.fromkeys(("Error", "TypeError", "RangeError"), _ERROR),
    **dict.fromkeys(("events.EventEmitter", "events.default"), _EMITTER),
}


def library_type(code: "Resolver", name: Foreign) -> Value:
    last, arguments = name.name, name.arguments
    inner = arguments[0] if arguments else UNKNOWN
    if last in (*_TRANSPARENT, "typeof"):
        return inner
    if frameworks.is_inferred(name):
        return apply(code, Operation.PARSED, inner)
    if last == "Awaited":
        return apply(code, Operation.AWAIT, inner)
    if last == "ReturnType":
        return _returned(code, inner)
    if last in ("Record", "Map", "ReadonlyMap"):
        return Foreign("dict", arguments)
    return Foreign("Future" if last in ("Promise", "PromiseLike") else "list" if last in _LISTS else last, arguments)


def _returned(code: "Resolver", function: Value) -> Value:
    if not isinstance(function, Function):
        return UNKNOWN
    return either(returned(code, function, each) for each in function.symbols)


def _entries(mapping: Foreign) -> Value:
    return Foreign("list", (Foreign("tuple", (UNKNOWN, *mapping.arguments[1:])),))


def method_result(code: "Resolver", owner: Foreign, name: str, first: Value) -> Value | None:
    """What a method of a container gives. `first` is its first argument."""
    if (owner.name, name) in (("Array", "from"), ("Object", "values")) and isinstance(first, Foreign):
        return (
            Foreign("list", first.arguments[-1:]) if first.name == ("list" if name == "from" else "dict") else UNKNOWN
        )
    if (owner.name, name) == ("Object", "entries") and isinstance(first, Foreign) and first.name == "dict":
        return _entries(first)
    if (owner.last, name) in (("vi", "mocked"), ("jest", "mocked"), ("Object", "freeze")):
        return first
    if not owner.arguments:
        return None
    item = owner.arguments[-1]
    if owner.name == "schema":
        return frameworks.schema_result(owner, name, first)
    if owner.name == "dict":
        return {"get": item, "values": Foreign("list", (item,)), "entries": _entries(owner)}.get(name, UNKNOWN)
    if owner.name != "list":
        return UNKNOWN
    if name == "map":
        return Foreign("list", (_returned(code, first),))
    return owner if name in _SAME_LIST else item if name in ("find", "findLast", "at", "pop", "shift") else UNKNOWN
