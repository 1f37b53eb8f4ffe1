"""What is known of Python's standard library, and of the libraries that make classes out of fields."""

import builtins
import re
from collections.abc import Container

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.resolve.python import orm

LISTS = words(
    "list List set Set frozenset FrozenSet Sequence MutableSequence Iterable Iterator Collection Generator deque Deque "
    "AsyncIterator AsyncIterable AsyncGenerator AbstractSet"
)
DICTS = words("dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict")
# Annotations that stand for their first argument.
TRANSPARENT = words("Optional Annotated Final ClassVar Required NotRequired ReadOnly InitVar Mapped")

PROPERTIES = words("property cached_property abstractproperty computed_field hybrid_property")
CONTEXT_MANAGERS = frozenset({"contextmanager", "asynccontextmanager"})
# Decorators that leave a function's parameters as they are.
KEEPS_SIGNATURE = CONTEXT_MANAGERS | words(
    "staticmethod classmethod abstractmethod overload override final cache lru_cache deprecated no_type_check "
    "get post put patch delete route websocket retry callback"
)
DATACLASSES = frozenset({"dataclass", "define", "frozen", "mutable"})
# Decorators that add no members to a class.
KEEPS_MEMBERS = DATACLASSES | {"final", "total_ordering", "runtime_checkable", "unique", "deprecated", "class"}

_MODEL = lazy(
    r"model_\w+|dict|json|copy|schema|schema_json|parse_obj|parse_raw|parse_file|from_orm|construct|validate|"
    r"update_forward_refs|Config|_(?:_|iter|copy|calculate|get_value)\w*"
)
_SQL_MODEL = lazy(_MODEL.pattern + r"|metadata|sqlmodel_update|_sa_\w+")
_ENUM = frozenset({"name", "value", "_name_", "_value_", "_member_map_", "_value2member_map_", "_member_names_"})
_BASES: dict[str, frozenset[str]] = {
    **dict.fromkeys(("ABC", "Generic", "Protocol"), frozenset({"register"})),
    **dict.fromkeys(("Enum", "Flag"), _ENUM),
    **dict.fromkeys(("IntEnum", "IntFlag"), _ENUM | set(dir(int))),
    "StrEnum": _ENUM | set(dir(str)),
    "TypedDict": frozenset(dir(dict)),
    "NamedTuple": frozenset({*dir(tuple), "_replace", "_asdict", "_fields", "_make", "_field_defaults"}),
}
# What a mock has. A fixture or a field that is declared with a real type may hold one.
MOCK = lazy(r"assert_\w+|return_value|side_effect|call(?:ed|_count|_args\w*)|await_\w+|mock_\w+|reset_mock")
MODELS = frozenset({"pydantic.BaseModel", "pydantic.main.BaseModel", "pydantic.v1.BaseModel"})
SQL_MODEL = "sqlmodel.SQLModel"
SETTINGS = frozenset({"pydantic.BaseSettings", "pydantic_settings.BaseSettings"})


@frozen
class _Matching:
    pattern: re.Pattern[str]

    def __contains__(self, name: object) -> bool:
        return self.pattern.fullmatch(str(name)) is not None


def base_members(name: str) -> Container[str] | None:
    if pattern := _MODEL if name in MODELS | SETTINGS else _SQL_MODEL if name == SQL_MODEL else orm.inherited(name):
        return _Matching(pattern)
    module, _, last = name.rpartition(".")
    if module in ("abc", "typing", "typing_extensions", "enum"):
        return _BASES.get(last)
    builtin = None if module else getattr(builtins, name, None)
    if not isinstance(builtin, type) or builtin is type:
        return None
    return frozenset(dir(builtin)) - ({"__init__", "__new__"} if builtin is object else set())
