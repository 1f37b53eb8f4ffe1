"""Refusing TOML and YAML that is short but would cost its parser without end."""

import re
from typing import Any

from predispatch.core.limits import NESTING, YAML_VALUES
from predispatch.core.patterns import lazy

TOO_DEEP = f"it is nested more than {NESTING} levels deep"
_LONG_KEY = lazy(
    rf"""(?:^|[{{,])[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{NESTING}}}""", re.M
)


def load_toml(text: str) -> dict[str, Any]:
    """Raises ValueError. `tomllib` takes memory as the square of the parts in a dotted key."""
    import tomllib

    if _LONG_KEY.search(text):
        raise ValueError(TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None


def check_yaml(text: str) -> None:
    """Raises ValueError past a limit, and leaves other faults to the loader. Deep nesting crashes libyaml's."""
    import yaml

    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    values = 0
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, values))
                sizes[event.anchor] = YAML_VALUES  # an alias inside its own anchor is endless
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, before = opened.pop()
                sizes[anchor] = values - before
            if len(opened) > NESTING:
                raise ValueError(TOO_DEEP)
            if values > YAML_VALUES:
                raise ValueError(f"it has more than {YAML_VALUES:,} values once its aliases expand")
    except yaml.YAMLError as error:
        if "nesting" in str(error):  # libyaml reads ahead, and may reach a limit of its own first
            raise ValueError(TOO_DEEP) from None
