"""Task Master's `tasks.json`: tasks under tags, each perhaps divided into subtasks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.core.errors import InputError
from predispatch.core.patterns import lazy
from predispatch.packet.json_records import Record, parse_json
from predispatch.packet.model import Plan, Reader, Source
from predispatch.packet.task import unique_ids
from predispatch.packet.tracker import Entry, Part, joined, plan_of_entries
from predispatch.packet.units import SECTION

FORMAT = "task-master"

_FINISHED = ("done", "completed", "cancelled")
_FIELDS = {
    "description": "",
    "details": "",
    "acceptanceCriteria": "### Acceptance criteria\n\n",
    "testStrategy": "### Test strategy\n\n",
}
# The dated comments that `update-subtask` appends to the details.
_COMMENT = lazy(r"<info added on [^<>]*+>.*?(?:</info added on [^<>]*+>|\Z)", re.S)


def read(source: Source) -> Plan | None:
    if not source.path.lower().endswith(".json") and not source.text.lstrip().startswith(('{"', "{\n")):
        return None
    document = parse_json(source.text, source.path)
    tags = _tags(document)
    entries = [
        entry
        for tag, group in tags.items()
        for entry in _entries(source, "" if tag == "master" else f"{tag}/", group.records("tasks"))
    ]
    if not entries and not (tags and source.path.endswith("tasks.json")):
        raise InputError("there are no tasks in this file", source.path, 1)
    return plan_of_entries(source, FORMAT, entries)


def _tags(document: object) -> dict[str, Record]:
    """A file from before tags were introduced is all `master`."""
    if not isinstance(document, Record):
        return {}
    groups = {tag: each for tag, each in document.items() if isinstance(each, Record)}
    tagged = {tag: each for tag, each in groups.items() if isinstance(each.get("tasks"), list)}
    untagged = document.records("tasks") or (document.get("tasks") == [] and not tagged)
    return {"master": document} if untagged else tagged


def _entries(source: Source, prefix: str, tasks: list[Record]) -> Iterator[Entry]:
    groups: dict[str, list[Entry]] = {}
    for name, task in zip(unique_ids(prefix + _id(source, each) for each in tasks), tasks, strict=True):
        parent = _entry(task, name, [prefix + each for each in task.names("dependencies")])
        groups[name] = _subtasks(source, prefix, parent, task.records("subtasks")) or [parent]
    # Depending on a task means depending on each of its subtasks.
    meant = {name: [each.id for each in group] for name, group in groups.items()}
    if source.unit == SECTION:
        meant = {each.id: [name] for name, group in groups.items() for each in group}
        groups = {name: [_as_one(name, group)] for name, group in groups.items()}
    for group in groups.values():
        for entry in group:
            pairs = ((each, line) for other, line in entry.requires for each in meant.get(other, [other]))
            yield replace(entry, requires=tuple(dict.fromkeys(pairs)))


def _as_one(name: str, group: list[Entry]) -> Entry:
    title = group[0].shared[0][0].partition(": ")[2] if group[0].shared else group[0].title
    inside = {each.id for each in group}
    requires = tuple(pair for each in group for pair in each.requires if pair[0] not in inside)
    return replace(joined(name, title, group), requires=requires)


def _subtasks(source: Source, prefix: str, parent: Entry, subtasks: list[Record]) -> list[Entry]:
    numbers = unique_ids(_id(source, each).rpartition(".")[2] for each in subtasks)
    by_number = dict(zip(numbers, subtasks, strict=True))
    entries = []
    for number, subtask in by_number.items():
        names = (
            f"{parent.id}.{each}" if each in by_number else prefix + each for each in subtask.names("dependencies")
        )
        own = _entry(subtask, f"{parent.id}.{number}", [name for name in names if name != parent.id])
        requires = (*parent.requires, *own.requires)
        entries.append(replace(own, requires=requires, done=own.done or parent.done, shared=parent.parts))
    place = {entry.id: at for at, entry in enumerate(entries)}
    if any(place.get(name, -1) > place[entry.id] for entry in entries for name, _ in entry.requires):
        return entries
    # Unless their dependencies say otherwise, subtasks are carried out in the order in which they are listed.
    return [replace(entry, after=(entries[at - 1].id,) if at else ()) for at, entry in enumerate(entries)]


def _entry(task: Record, name: str, dependencies: list[str]) -> Entry:
    title = " ".join(task.text("title").split())
    parts: list[Part] = [(f"## Task {name}: {title}", task.lines.get("title", task.first))]
    texts = ((key, _COMMENT.sub("", task.text(key)).strip()) for key in _FIELDS)
    parts += ((_FIELDS[key] + text, task.lines[key]) for key, text in texts if text)
    requires = tuple((each, task.lines["dependencies"]) for each in dependencies)
    return Entry(name, title, task.first, task.last, tuple(parts), task.text("status").lower() in _FINISHED, requires)


def _id(source: Source, task: Record) -> str:
    if not task.text("id"):
        raise InputError("this task has no `id`", source.path, task.first)
    return task.text("id")


READER = Reader(FORMAT, read)
