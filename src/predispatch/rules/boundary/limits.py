"""What the rules on the boundary share: whether a file may be changed, and the lines that say so."""

import re

from predispatch.core.change import Action
from predispatch.core.ruling import Edit, Excerpt
from predispatch.core.text import split_lines
from predispatch.ground.globs import covers
from predispatch.packet.block import Shape
from predispatch.rules.case import Case


def may_change(case: Case, path: str) -> bool:
    """An open boundary stops nothing but what is forbidden."""
    boundary = case.reading.boundary
    return boundary.allows(path) if boundary.closed else not boundary.forbids(path)


def entry_for(case: Case, path: str) -> Excerpt:
    """The line of the packet that allows or forbids a path, or else where its list of files starts."""
    packet, mentions = case.packet, case.reading.mentions
    forbidden = case.reading.boundary.forbids(path)
    fitting = [
        each for each in mentions if (each.stance.forbidden if forbidden else each.stance.listed and each.stance.action)
    ]
    if entry := next((each for each in fitting if covers(each.path, path)), None):
        return Excerpt(packet.source, entry.line, entry.sentence.quote)
    key = "forbidden_paths" if forbidden else "deletable_paths"
    if any(covers(each, path) for each in getattr(packet, key)) and packet.native:
        lines = enumerate(split_lines(packet.text), 1)
        return next(
            (Excerpt(packet.source, at, text) for at, text in lines if key in text),
            Excerpt(packet.source, packet.line, key),
        )
    if fitting and not forbidden:
        return Excerpt(packet.source, fitting[0].line, fitting[0].sentence.quote)
    return Excerpt(packet.source, packet.line, packet.title)


def why_not(case: Case, path: str) -> str:
    if path in case.packet.supplied:
        return "is supplied with the packet and must stay as it is"
    if case.reading.boundary.forbids(path):
        return "is forbidden"
    return "is outside the boundary" if case.reading.boundary.closed else "is not in the task's list of files"


def widening(case: Case, path: str) -> str:
    if case.reading.boundary.forbids(path):
        return f"widen the boundary, so that `{path}` is no longer forbidden and may be edited"
    if not case.reading.boundary.closed:
        return f"widen the boundary: list `{path}` among the task's files"
    return f'widen the boundary: list `{path}` under "Files you may {"EDIT" if case.before.exists(path) else "CREATE"}"'


def two_ways_out(case: Case, path: str, change: str) -> str:
    return f"Either cut a prerequisite packet that {change} and add it to `requires`, or {widening(case, path)}."


def listing(case: Case, path: str) -> tuple[Edit, ...]:
    """The edit that adds a path to the list of its kind, if there is a plain one."""
    action = Action.EDIT if case.before.exists(path) else Action.CREATE
    entries = (each for each in case.reading.mentions if each.stance.limit and each.stance.action is action)
    entry = next((each for each in entries if each.sentence.block.shape is Shape.ITEM and not each.token.start), None)
    if entry is None or not case.packet.native or case.reading.boundary.forbids(path):
        return ()
    marker = re.match(r"\s*[-*+] ", split_lines(case.packet.text)[entry.line - 1])
    return (Edit(entry.line, "", f"{marker[0]}`{path}`"),) if marker else ()
