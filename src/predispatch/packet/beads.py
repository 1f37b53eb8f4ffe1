"""The `issues.jsonl` of beads: an issue on each line."""

from dataclasses import replace

from predispatch.core.errors import InputError
from predispatch.core.patterns import lazy
from predispatch.packet.json_records import Record, parse_json
from predispatch.packet.model import Plan, Reader, Source
from predispatch.packet.tracker import Entry, plan_of_entries

FORMAT = "beads"

_ISSUE = lazy(r'\s*+\{\s*+"(?:id|_type)"\s*+:[^\n]*\}[ \t]*+(?:\n|$)')
_BLOCKING = ("blocks", "conditional-blocks", "waits-for")
_FIELDS = {
    "description": "",
    "design": "## Design\n\n",
    "acceptance_criteria": "## Acceptance criteria\n\n",
    "notes": "## Notes\n\n",
}


def read(source: Source) -> Plan | None:
    if not source.path.lower().endswith(".jsonl") and not _ISSUE.match(source.text):
        return None
    issues = _issues(source)
    live = {name: issue for name, issue in issues.items() if issue.text("status") != "tombstone"}
    prefixes = {name.rpartition("-")[0] for name in issues}
    entries = {}
    for name, issue in live.items():
        # A deleted issue blocks nothing, and one of another project cannot be looked up.
        blockers = (
            each
            for each in _linked(issue, _BLOCKING)
            if each in live or (each not in issues and each.rpartition("-")[0] in prefixes)
        )
        entries[name] = replace(_entry(name, issue), requires=tuple((each, issue.first) for each in blockers))
    for name, issue in live.items():
        # An epic is often blocked by its own children, and they must not wait for it in turn.
        parents = [each for each in _linked(issue, ("parent-child",)) if each in live]
        entries[name] = replace(entries[name], after=tuple(each for each in parents if not _waits(entries, each, name)))
    return plan_of_entries(source, FORMAT, list(entries.values()))


def _issues(source: Source) -> dict[str, Record]:
    issues = {}
    for line, text in enumerate(source.lines, 1):
        if not text.strip():
            continue
        issue = parse_json(text, source.path, line)
        if isinstance(issue, Record) and issue.text("_type") not in ("", "issue"):
            continue
        if not isinstance(issue, Record) or not issue.text("id"):
            raise InputError("this line is not an issue with an `id`", source.path, line)
        issues[issue.text("id")] = issue  # after a merge, the later line is the newer one
    return issues


def _linked(issue: Record, kinds: tuple[str, ...]) -> list[str]:
    return [each.text("depends_on_id") for each in issue.records("dependencies") if each.text("type") in kinds]


def _entry(name: str, issue: Record) -> Entry:
    title, line = " ".join(issue.text("title").split()), issue.first
    texts = (f"# {name}: {title}", *(heading + issue.text(key) for key, heading in _FIELDS.items() if issue.text(key)))
    return Entry(name, title, line, line, tuple((text, line) for text in texts), issue.text("status") == "closed")


def _waits(entries: dict[str, Entry], name: str, other: str) -> bool:
    seen, pending = {name}, [name]
    while pending and other not in seen:
        entry = entries[pending.pop()]
        fresh = {*entry.after, *(each for each, _ in entry.requires if each in entries)} - seen
        seen |= fresh
        pending += fresh
    return other in seen


READER = Reader(FORMAT, read)
