"""React's hooks and zod's schemas, which pass a project's own types along."""

from typing import TYPE_CHECKING

from predispatch.core.text import words
from predispatch.resolve.evaluate import apply, returned
from predispatch.resolve.values import UNKNOWN, Foreign, Function, Instance, Value, either
from predispatch.syntax.expressions import Operation

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

# Methods of a schema that leave it with the same keys, or some of them.
_SAME_KEYS = words(
    "optional nullable nullish strict strip partial required pick omit readonly describe default refine superRefine "
    "min max nonempty"
)


def is_inferred(kind: Foreign) -> bool:
    """`z.infer<typeof schema>`."""
    return kind.name.startswith("zod") and kind.last in ("infer", "input", "output", "TypeOf")


def result(code: "Resolver", function: Foreign, first: Value) -> Value | None:
    """What a function of React or zod gives. `first` is its first argument."""
    if function.name.startswith("zod") and function.last in ("object", "strictObject"):
        return Foreign("schema", (_data(first),))
    if function.name.startswith("zod") and function.last == "array":
        return Foreign("schema", (Foreign("list", (apply(code, Operation.PARSED, first),)),))
    if not function.name.lower().startswith("react."):
        return None
    if function.last in ("memo", "useCallback"):
        return first
    if function.last == "useMemo" and isinstance(first, Function):
        return either(returned(code, first, each) for each in first.symbols)
    return apply(code, Operation.ENTER, first) if function.last == "useContext" else None


def schema_result(schema: Foreign, method: str, first: Value) -> Value:
    (data,) = schema.arguments
    if method in ("extend", "merge"):
        return Foreign("schema", (either((data, _data(first))),))
    return schema if method in _SAME_KEYS else data if method == "parse" else UNKNOWN


def _data(shape: Value) -> Value:
    if isinstance(shape, Instance):
        return Instance(shape.symbols)
    return shape.arguments[0] if isinstance(shape, Foreign) and shape.name == "schema" else UNKNOWN
