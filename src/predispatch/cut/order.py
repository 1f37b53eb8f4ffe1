"""Which parts of a spec must be finished before which."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from predispatch.claims.file_names import has_file_name
from predispatch.claims.reading import Reading
from predispatch.core.change import Action, Role
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.cut.part import Part

Needs = dict[Part, list[Part]]

_STATED = lazy(r"\b(?:depends on|requires|after|builds on|needs|blocked by)\b((?:[^.;]|\.(?=\d)){0,120})", re.I)
_NAME = lazy(r"[A-Za-z_]\w{3,}")


def needs_of(readings: Mapping[Part, Reading]) -> Needs:
    """Each part is read alone, against the bare tree. Of two orders that clash, the one with better grounds wins."""
    needs: Needs = {part: [] for part in readings}
    for find in (_stated, _by_files, _by_names):
        for part, other in find(readings):
            if other is not part and part not in reach(needs, other) and other not in reach(needs, part):
                needs[part].append(other)
    return needs


def reach(needs: Needs, start: Part) -> list[Part]:
    """All that a part waits for, near and far."""
    found: dict[Part, bool] = {}
    pending = [start]
    while pending:
        fresh = [each for each in needs[pending.pop()] if each not in found]
        found |= dict.fromkeys(fresh, True)
        pending += fresh
    return list(found)


def in_order(needs: Needs) -> list[Part]:
    """As in the spec, except that each part comes after what it waits for."""
    ordered: dict[Part, None] = {}
    for part in needs:
        ordered |= dict.fromkeys((*sorted(reach(needs, part), key=lambda each: len(reach(needs, each))), part))
    return list(ordered)


def _stated(readings: Mapping[Part, Reading]) -> Iterator[tuple[Part, Part]]:
    for part, reading in readings.items():
        for said in (each[1].lower() for one in reading.sentences for each in _STATED.finditer(one.text)):
            for other in readings:
                label = rf"(?:section|part|step|task|§) ?{other.label}" if other.label[:1].isdigit() else other.label
                if (label and re.search(rf"(?<!\w){label}(?!\w|\.\d)", said)) or (
                    " " in other.title and other.title.lower() in said
                ):
                    yield part, other


def _by_files(readings: Mapping[Part, Reading]) -> Iterator[tuple[Part, Part]]:
    makers: dict[str, Part] = {}
    for actions in ((Action.CREATE, Action.MOVE), (Action.WRITE,)):
        for part, reading in readings.items():
            for change in reading.changes:
                if change.action in actions and not change.folder and not reading.ground.exists(change.path):
                    makers.setdefault(change.path, part)
    by_name = {posixpath.basename(path): part for path, part in makers.items()}
    for part, reading in readings.items():
        for mention in reading.mentions:
            maker = makers.get(mention.path) or (None if mention.place.found else by_name.get(mention.path))
            uses = mention.stance.action or mention.stance.intent is Intent.PRESUMED
            if maker and not mention.stance.example and (uses or maker.line < part.line):
                yield part, maker
    last: dict[str, Part] = {}
    for part, reading in readings.items():
        for path in {each.path: None for each in reading.changes if not each.folder}:
            yield part, last.get(path, part)
            last[path] = part


def _by_names(readings: Mapping[Part, Reading]) -> Iterator[tuple[Part, Part]]:
    """A name of code that the tree lacks is taken to come from the first part that has it."""
    first: dict[str, Part] = {}
    for part, reading in readings.items():
        spans = (span.text for each in reading.sentences for span in each.spans if not has_file_name(span.text))
        said = " ".join((*spans, *(each.text for each in reading.snippets if each.role is Role.NEW)))
        for name in filter(is_code, dict.fromkeys(_NAME.findall(said))):
            maker = first.setdefault(name, part)
            if maker is not part and not reading.ground.search(name, ":(exclude)*.md", word=True):
                yield part, maker


def is_code(name: str) -> bool:
    """Whether a word could hardly be anything but a name in code."""
    return _NAME.fullmatch(name) is not None and ("_" in name or not name[1:].islower())
