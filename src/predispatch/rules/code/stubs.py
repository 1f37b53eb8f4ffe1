"""The methods that a Python test stubs on the mock that stands for an instance of a patched class."""

from collections.abc import Iterator

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.resolve.values import Unit

_PATCHED = lazy(r"""\bpatch\((["'])([\w.]++)\1\) as (\w++)""")
_HANDED_OVER = lazy(r"\s*+(\w++)\.return_value = (\w++)\s*+$")
_TAKEN = lazy(r"\s*+(\w++) = (\w++)\.return_value\s*+$")
_STUBBED = lazy(r"\s*+(\w++(?:\.return_value)?)\.([a-z_]\w*+)(?: = \w*Mock\(|\.(?:return_value|side_effect) = )")
_FUNCTION = lazy(r"\s*+(?:async )?def ")
_OF_A_MOCK = ("return_value", "side_effect")


@frozen
class Stub:
    target: str  # the dotted name that is patched
    name: str
    line: int


def stubs(unit: Unit) -> Iterator[Stub]:
    text = unit.snippet.text if unit.snippet and unit.facts.language == "python" else ""
    for lines in _functions(text) if ".return_value" in text else ():
        instances = _instances([line for _, line in lines])
        for at, line in lines:
            if (found := _STUBBED.match(line)) and found[1] in instances and found[2] not in _OF_A_MOCK:
                yield Stub(instances[found[1]], found[2], at)


def _functions(text: str) -> list[list[tuple[int, str]]]:
    """Each test gives its own meaning to a mock's name."""
    groups: list[list[tuple[int, str]]] = [[]]
    for at, line in enumerate(text.split("\n"), 1):
        if _FUNCTION.match(line):
            groups.append([])
        groups[-1].append((at, line[:400]))
    return groups


def _instances(lines: list[str]) -> dict[str, str]:
    """The patched name, by each way that the code has to refer to what calling it gives."""
    patched = {found[3]: found[2] for line in lines for found in _PATCHED.finditer(line)}
    given = [(found[2], found[1]) for line in lines if (found := _HANDED_OVER.match(line))]
    given += [(found[1], found[2]) for line in lines if (found := _TAKEN.match(line))]
    given += [(f"{mock}.return_value", mock) for mock in patched]
    return {instance: patched[mock] for instance, mock in given if mock in patched}
