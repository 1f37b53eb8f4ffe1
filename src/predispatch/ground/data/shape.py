"""The structure of nested data: which keys are where, with every element of an array taken together."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from predispatch.core.text import composed

ITEM = "[]"
Steps = tuple[str, ...]

_MOST_KEYS = 50_000


@dataclass(eq=False)
class Shape:
    types: Counter[str] = field(default_factory=Counter)  # of the values that stand here
    children: dict[str, "Shape"] = field(default_factory=dict)  # by key, and ITEM for an array's elements
    partial: bool = False  # it has more keys than are listed

    def add(self, value: object) -> None:
        self.types[type_of(value)] += 1
        if isinstance(value, dict):
            for key, each in value.items():
                self._child(composed(str(key))).add(each)
        elif isinstance(value, list) and value:
            items = self._child(ITEM)
            for each in value:
                items.add(each)

    def _child(self, key: str) -> "Shape":
        if key not in self.children:
            if len(self.children) >= _MOST_KEYS:
                self.partial = True
                return Shape()
            self.children[key] = Shape()
        return self.children[key]

    @property
    def keys(self) -> list[str]:
        return [key for key in self.children if key != ITEM]

    @property
    def type(self) -> str:
        return " or ".join(name for name, _ in self.types.most_common())

    @property
    def is_map(self) -> bool:
        """Whether its keys are data, such as ids, over records that are all alike."""
        values = list(self.children.values())
        return len(values) > 1 and all(each.keys and set(each.keys) & set(values[0].keys) for each in values)

    def walk(self, steps: Steps = ()) -> Iterator[tuple[Steps, "Shape"]]:
        yield steps, self
        for key, child in self.children.items():
            yield from child.walk((*steps, key))

    def at(self, steps: Steps) -> "Shape | None":
        """What a path leads to. It may leave out the step into an array, and `*` stands for any key."""
        if not steps:
            return self
        step, rest = steps[0], steps[1:]
        if step in self.children:
            return self.children[step].at(rest)
        if step == "*":
            return next(filter(None, (child.at(rest) for child in self.children.values())), None)
        for size in range(2, len(steps) + 1):  # a key may have dots of its own
            if (dotted := ".".join(steps[:size])) in self.children:
                return self.children[dotted].at(steps[size:])
        return self.children[ITEM].at(steps) if ITEM in self.children else None


def type_of(value: object) -> str:
    if isinstance(value, dict | list):
        return "object" if isinstance(value, dict) else "array"
    if isinstance(value, int | float):
        return "boolean" if isinstance(value, bool) else "number"
    return "null" if value is None else "string"


def spelled(steps: Steps) -> str:
    return ".".join(steps).replace(f".{ITEM}", ITEM)
