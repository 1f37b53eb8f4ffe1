"""The shape of a JSON sample as people write one: with ellipses, comments, placeholders and bare keys."""

import re
from collections.abc import Iterator

from predispatch.core.patterns import lazy
from predispatch.ground.data.shape import ITEM, Shape, Steps

ANY = "any"  # the type of a placeholder

_TOKEN = lazy(
    r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|//[^\n]*+|#[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|<[^<>\n]*+>|[{}\[\]:,]|[^\s{}\[\]:,"']++"""
)
_DEEPEST = 100


def sample_shape(text: str) -> Shape:
    """Several values in a row, as in JSON Lines, are taken together."""
    tokens = [each for each in _TOKEN.findall(text) if not each.startswith(("//", "#", "/*")) and each.strip(".…")]
    if tokens[1:2] == [":"]:  # a few keys, with no braces round them
        tokens = ["{", *tokens, "}"]
    root = Shape()
    inside: list[tuple[Shape, str]] = []
    target: Shape | None = root  # where the next value belongs
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        holder, bracket = inside[-1] if inside else (root, "")
        if token in ("}", "]"):
            inside, target = inside[:-1], None
        elif token in (",", ":"):
            target = target if token == ":" else None
        elif bracket == "{" and target is None and token not in ("{", "["):
            target = holder.children.setdefault(token.strip("\"'").removesuffix("?"), Shape())
            target = target if following == ":" else None
        elif len(inside) < _DEEPEST:
            target = target or (
                holder.children.setdefault(ITEM, Shape()) if bracket == "[" else Shape() if bracket else root
            )
            target.types[_type(token)] += 1
            inside += [(target, token)] * (token in ("{", "["))
            target = None if token in ("{", "[") or following in (",", "}", "]") or bracket != "{" else Shape()
    return root


def _type(token: str) -> str:
    if token in ("{", "["):
        return "object" if token == "{" else "array"
    # Only digits say what type is meant: any other string may be a description.
    return "number" if re.fullmatch(r"-?\d[\d.]*", token) else "string" if re.fullmatch(r'"-?\d[\d.]*"', token) else ANY


def misfits(sample: Shape, real: Shape, steps: Steps = ()) -> Iterator[tuple[Steps, str, Shape]]:
    """Where a sample departs from the file: the path, the sample's type or "" for a missing key, and what is there."""
    shown = set(sample.types) - {ANY}
    if shown and set(real.types) - {"null"} and not shown & set(real.types):
        yield steps, sample.type, real
        return
    for key, child in sample.children.items():
        if key in real.children:
            yield from misfits(child, real.children[key], (*steps, key))
        elif key == ITEM or real.partial or not real.children:
            continue
        elif re.search(r"[<{$*]", key) or (real.is_map and child.keys):  # the key stands for any
            yield from min(
                (list(misfits(child, each, (*steps, key))) for each in list(real.children.values())[:50]), key=len
            )
        else:
            yield (*steps, key), "", real
