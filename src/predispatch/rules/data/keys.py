"""A JSON, YAML or TOML file has the envelope and the keys that the packet describes."""

import re
from dataclasses import replace

from predispatch.claims.data.kinds import KeysClaim
from predispatch.core.claim import Intent
from predispatch.core.near import did_you_mean
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.core.text import composed
from predispatch.ground.data.document import shape_of
from predispatch.ground.data.formats import DOCUMENTS, Format, format_of
from predispatch.ground.data.shape import ITEM, Shape, Steps, spelled
from predispatch.ground.data.stream import cite_line, cite_text
from predispatch.rules.case import Case
from predispatch.rules.data.judge import file_rule
from predispatch.rules.data.wording import line_of, listed, outline


def judge(case: Case, claim: KeysClaim, path: str) -> Ruling | None:
    if format_of(path) not in DOCUMENTS:
        return None
    root = shape_of(case.tree, path)
    lines = format_of(path) is Format.JSON_LINES
    truth, first = f"`{path}` is {outline(root)}.", cite_line(case.tree, path, 1)
    if claim.top and claim.top not in root.types and not lines:
        return violated(claim, f"{truth} It is not an {claim.top}.", first, fix=f"Say that it is {outline(root)}.")
    holders = _holders(claim, root.children.get(ITEM, root) if lines and claim.level == "top" else root)
    found = {key: next((at for at, each in holders if _has(each, key)), None) for key in claim.keys}
    gone = [key for key, at in found.items() if at is None]
    if claim.intent is Intent.ABSENT:
        return (
            held(claim, truth, first)
            if len(gone) == len(found)
            else violated(claim, truth, first, fix="Say that it is there.")
        )
    if not gone:
        where = [step for key in claim.keys[:1] for step in (*(found[key] or ()), *_steps(key)) if step != ITEM]
        return held(
            claim, f"`{path}` has {listed(claim.keys)}." if claim.keys else truth, cite_text(case.tree, path, *where)
        )
    if any(each.partial for _, each in root.walk()):
        return unverifiable(claim, f"`{path}` has too many keys to list, and {listed(gone)} is not among the first.")
    if claim.under and not holders:
        gone, claim = [claim.under], replace(claim, under="")
    place = (
        f" under `{claim.under}`"
        if claim.under
        else {"top": " at the top level", "record": " in its records", "any": ""}[claim.level]
    )
    elsewhere = next((at for at, _ in root.walk() if at[-1:] == _steps(gone[0])[-1:]), None)
    hint = (
        f" There is one at `{spelled(elsewhere)}`."
        if elsewhere
        else did_you_mean(gone[0], (key for _, each in root.walk() for key in each.keys))
    )
    return violated(
        replace(claim, subject=gone[0], line=line_of(case, claim, gone[0])),
        f"`{path}` has no key{'s' * (len(gone) > 1)} {listed(gone)}{place}. It is "
        f"{outline(root)}.{_partway(root, gone[0]) or hint}",
        cite_text(case.tree, path, *(step for step in elsewhere or () if step != ITEM)),
        fix="Describe the structure that it has.",
    )


def _partway(root: Shape, key: str) -> str:
    """Where a dotted path goes wrong."""
    steps = _steps(key)
    for size in range(len(steps) - 1, 0, -1):
        if (shape := root.at(steps[:size])) is not None:
            return f" `{spelled(steps[:size])}` is {outline(shape, 1)}."
    return ""


def _steps(key: str) -> Steps:
    return tuple(filter(None, re.split(r"\.|\[[\d*]*\]", composed(key).removeprefix("$."))))


def _has(shape: Shape, key: str) -> bool:
    """A dotted path may start in the shape, but not inside an array of it."""
    steps = _steps(key)
    return key in shape.children or bool(steps and (ITEM not in shape.children or "[" in key[:3]) and shape.at(steps))


def _holders(claim: KeysClaim, root: Shape) -> list[tuple[Steps, Shape]]:
    """Where the keys may be."""
    every = list(root.walk())
    if claim.under:
        inside = (((*at, claim.under), each.at(_steps(claim.under))) for at, each in every if _has(each, claim.under))
        return [(at + deeper, shape) for at, each in inside if each for deeper, shape in each.walk()]
    if claim.level == "top":
        return every[:1]
    records = [(at, each) for at, each in every if at[-1:] == (ITEM,) and each.keys]
    records += [
        ((*at, key), child)
        for at, each in every
        if each.is_map and ITEM not in at
        for key, child in each.children.items()
    ]
    return records if claim.level == "record" and records else every


RULE = file_rule("data-keys", "A JSON, YAML or TOML file has the envelope and keys described.", KeysClaim, judge)
