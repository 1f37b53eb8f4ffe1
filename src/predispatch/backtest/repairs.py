"""Which packets an edit to a plan repaired, as against ticked, annotated, rewrapped or renumbered."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.packet.block import Block
from predispatch.packet.model import Packet, Plan

_WORD = lazy(r"\w++(?:[./:-]++\w++)*+")
_STATUS_LINE = lazy(r"^[\W_]{0,80}+(?:status|progress|last updated|updated|completed)[*_]*+:.*", re.I | re.M)
_NUMBERING = lazy(r"^\W{0,80}+(?:task|step|phase) [\w.]++", re.I | re.M)
_DATE = lazy(r"\d{4}-\d\d-\d\d")
_PROGRESS = words("done complete completed implemented skipped deferred merged verified passed wip todo pending")


Pair = tuple[Packet, Packet]  # before and after


@frozen
class Edited:
    repaired: list[Pair]
    added: list[Packet]
    kept: list[Pair]  # every packet that is in both versions
    dropped: list[Pair]  # a task that was cut out, and the one that now stands in its place


def compare(old: Plan | None, new: Plan) -> Edited:
    if old is None:
        return Edited([], list(new.packets), [], [])
    pairs = _paired(old, new)
    open_ = [(before, after) for before, after in pairs if not before.done and before.sha256 != after.sha256]
    repaired = [pair for pair in open_ if _is_repair(_own(pair[0]), _own(pair[1]), finished=pair[1].done)]
    repaired += _with_context_repaired(open_, repaired)
    matched = {after for _, after in pairs}
    return Edited(repaired, [each for each in new.packets if each not in matched], pairs, _dropped(old, new, pairs))


def _dropped(old: Plan, new: Plan, pairs: list[Pair]) -> list[Pair]:
    """A tracker's entries have no places, so one that is deleted has no successor."""
    successor, found = dict(pairs), []
    place = {packet: at for at, packet in enumerate(new.packets)}
    following = 0
    for packet in old.packets:
        if packet in successor:
            following = place[successor[packet]] + 1
        elif not packet.done and not packet.rendered_from:
            found.append((packet, new.packets[min(following, len(new.packets) - 1)]))
    return found


def _with_context_repaired(pairs: list[Pair], repaired: list[Pair]) -> list[Pair]:
    """A repair to a preamble is one repair, however many tasks share it. The first of them stands for it."""
    seen = {id(passage) for _, after in repaired for passage in after.context}
    found = []
    for before, after in pairs:
        fresh = [(old, new) for old, new in zip(before.context, after.context, strict=False) if id(new) not in seen]
        seen.update(map(id, after.context))
        if any(_is_repair(_words(_text(old)), _words(_text(new)), finished=after.done) for old, new in fresh):
            found.append((before, after))
    return found


def _is_repair(before: list[str], after: list[str], *, finished: bool) -> bool:
    """What is only added to a task as it is ticked is a note on how it went."""
    return bool(Counter(before) - Counter(after)) if finished else before != after


def _paired(old: Plan, new: Plan) -> list[Pair]:
    """By text, then title, then id, because a task put in the middle renumbers all those after it."""
    if len(old.packets) == len(new.packets) == 1:
        return [(old.packets[0], new.packets[0])]
    tests: tuple[Callable[[Packet], str], ...] = (
        lambda packet: " ".join(_own(packet)),
        lambda packet: packet.title,
        lambda packet: packet.id,
    )
    earlier: dict[Packet, Packet] = {}
    for test in tests:
        taken = set(earlier.values())
        free: dict[str, list[Packet]] = {}
        for packet in old.packets:
            if packet not in taken:
                free.setdefault(test(packet), []).append(packet)
        for packet in new.packets:
            if packet not in earlier and (fitting := free.get(test(packet))):
                earlier[packet] = fitting.pop(0)
    return [(earlier[packet], packet) for packet in new.packets if packet in earlier]


def _own(packet: Packet) -> list[str]:
    if "#" not in packet.key.removeprefix(packet.source):
        return _words(packet.text)
    stated = [each.name for each in packet.requires] if packet.rendered_from else []
    return [*_words(_text(packet.blocks)), *stated]


def _text(blocks: Iterable[Block]) -> str:
    return "\n".join(block.text for block in blocks)


def _words(text: str) -> list[str]:
    found = _WORD.findall(_NUMBERING.sub("", _STATUS_LINE.sub("", text)))
    return [word for word in found if word.lower() not in _PROGRESS and not _DATE.fullmatch(word)]
