"""The facts that `predispatch ground` prints, as text."""

from collections.abc import Callable, Iterator
from typing import Any

from predispatch.core.text import counted
from predispatch.report.ground_data import aligned, data_lines, fact, sql_lines
from predispatch.report.styled import Line

Facts = dict[str, Any]

_SHOWN = 12


def fact_lines(facts: Facts) -> Iterator[Line]:
    yield from _BY_KIND[facts["kind"]](facts)
    yield from sql_lines(facts.get("sql_tables", ()))
    if facts.get("in_checkout") is False:
        yield ()
        yield (("It is untracked or ignored, so a worker's checkout will lack it.", "yellow"),)


def _repository(facts: Facts) -> Iterator[Line]:
    commit = f" at {facts['commit'][:10]}" if facts["commit"] else ", with no commit yet"
    yield ((counted(facts["files"], "file") + commit, "bold"),)
    languages = [
        f"{each['name']}, {counted(each['files'], 'file')}" + " (paths and text only)" * (not each["parsed"])
        for each in facts["languages"]
    ]
    yield from _listed("languages", languages or ["none"])
    yield from _listed("manifests", facts["manifests"] or ["none"])
    commands = [f"{each['command']}  ({each['path']}:{each['line']})" for each in facts["test_commands"]]
    yield from _listed("test commands", commands or ["none found"])
    yield from _listed("data files", facts["data_files"])
    migrations = [f"{each['path'] or '.'}/, {counted(len(each['tables']), 'table')}" for each in facts["migrations"]]
    yield from _listed("migrations", migrations)
    yield from _left_out(facts)


def _left_out(facts: Facts) -> Iterator[Line]:
    absent = facts.get("submodules_absent", [])
    if facts["untracked"] or facts["ignored"] or absent:
        yield ()
        yield (("A worker's checkout will lack these. List under `inputs` any that workers do get.", "yellow"),)
        yield from _listed("untracked", facts["untracked"])
        yield from _listed("ignored", facts["ignored"])
        yield from _listed("submodules", absent)


def _folder(facts: Facts) -> Iterator[Line]:
    kinds = ", ".join(f"{count:,} {extension or 'other'}" for extension, count in facts["extensions"].items())
    yield (facts["path"] + "/", "bold"), f"  {counted(facts['files'], 'file')} at any depth: {kinds}"
    yield from _listed("holds", facts["children"], 50)
    yield from _left_out(facts)


def _file(facts: Facts) -> Iterator[Line]:
    lines = "" if facts["lines"] is None else f"{counted(facts['lines'], 'line')}, "
    yield (facts["path"], "bold"), f"  {lines}{counted(facts['bytes'], 'byte')}"
    yield from aligned([[str(each["line"]), each["sort"], _signed(each)] for each in facts["definitions"]])


def _name(facts: Facts) -> Iterator[Line]:
    for each in facts["definitions"]:
        yield (_signed(each), "bold"), f"  {each['sort']}, {each['path']}:{each['line']}"
        yield (("  " + each["excerpt"], "dim"),)
        yield from aligned(
            [[one["sort"], _signed(one), f"{one['path']}:{one['line']}"] for one in each.get("members", ())]
        )
        if each.get("members_incomplete"):
            yield (f"  There may be more members: {each['members_incomplete']}.",)


def _signed(definition: Facts) -> str:
    return str(definition["name"]) + ("" if definition["parameters"] is None else f"({definition['parameters']})")


def _listed(label: str, items: list[str], most: int = _SHOWN) -> Iterator[Line]:
    more = [f"and {len(items) - most:,} more"] if len(items) > most else []
    for at, item in enumerate(items[:most] + more):
        yield fact("" if at else label, item)


_BY_KIND: dict[str, Callable[[Facts], Iterator[Line]]] = {
    "repository": _repository,
    "folder": _folder,
    "data": data_lines,
    "file": _file,
    "name": _name,
    "unreadable": lambda facts: iter([(facts["reason"],)]),
}
