"""What has changed since a packet was pinned: its text, its rulings, and what they rested on."""

import difflib
import os
from collections.abc import Iterator
from contextlib import suppress

from predispatch.assess.pin import Pin, supplied_digests
from predispatch.assess.verdict import Assessment, derive_verdict
from predispatch.core.errors import InputError
from predispatch.core.ruling import Ruling
from predispatch.core.text import split_lines
from predispatch.ground.answers import answer_digest
from predispatch.report.fix import diff_lines
from predispatch.report.styled import Line
from predispatch.review.desk import Desk
from predispatch.review.item import Item
from predispatch.review.rows import MARKS, kind_of

# A pin holds the hash of the text and not the text, so that is looked for in this many commits of its file.
_COMMITS = 20
_ANSWERS = {
    "kind": "whether `{}` exists",
    "files": "the files under `{}/`",
    "children": "what is in `{}/`",
    "named": "the files named `{}`",
    "glob": "the files that match `{}`",
    "search": "the lines that hold `{}`",
    "word": "the lines that hold `{}`",
    "removal": "the history of `{}`",
    "commit": "the commit `{}`",
}


def since_pin(desk: Desk, item: Item) -> list[Line]:
    pin, now = item.pin, item.assessment
    assert pin is not None and now is not None
    commits = (str(each or "no commit")[:10] for each in (pin.commit, now.commit))
    lines: list[Line] = [
        ("Pinned as {2} on {0}. It is now {3} on {1}.".format(*commits, derive_verdict(pin.rulings), now.verdict),)
    ]
    for title, section in (
        ("Text", _text(desk, now, pin)),
        ("Rulings", _rulings(now, pin)),
        ("What the rulings rested on", _ground(desk, pin)),
    ):
        lines += [(), ((title, "bold underline"),), *(list(section) or [(("No change.", "dim"),)])]
    return lines


def _text(desk: Desk, now: Assessment, pin: Pin) -> Iterator[Line]:
    packet = now.packet
    for path, _ in sorted(dict(supplied_digests(packet).items() ^ pin.packet.supplied.items()).items()):
        yield (f"The planted file `{path}` has changed.",)
    if pin.packet.sha256 == packet.sha256:
        return
    old = desk.texts.get(pin.packet.sha256) or _from_history(desk, pin)
    if old is None:
        yield ("It was edited. The text that was pinned is in no recent commit, so there is no diff to show.",)
    else:
        diff = difflib.unified_diff(split_lines(old), split_lines(packet.text), "pinned", "now", lineterm="", n=2)
        yield from diff_lines("\n".join(diff))


def _from_history(desk: Desk, pin: Pin) -> str | None:
    source = pin.packet.source
    if os.path.isabs(source):
        return None
    log = desk.repository.git("rev-list", f"-{_COMMITS}", "HEAD", "--", f":(literal){source}", check=False)
    for commit in filter(None, (*log.decode().split(), pin.commit)):
        with suppress(InputError):
            packets = desk.assessor.targets.shelf_at(commit).plan(source).packets
            if found := next((each for each in packets if each.sha256 == pin.packet.sha256), None):
                return found.text
    return None


def _rulings(now: Assessment, pin: Pin) -> Iterator[Line]:
    def keyed(rulings: tuple[Ruling, ...]) -> dict[tuple[str, str, str], Ruling]:
        return {(each.rule, each.subject, kind_of(each)): each for each in rulings}

    before, after = keyed(pin.rulings), keyed(now.rulings)
    for word, these, those in (("gone", before, after), ("new ", after, before)):
        for (rule, _, kind), ruling in (pair for pair in these.items() if pair[0] not in those):
            yield ((f"{word} ", "bold"), (f"{MARKS[kind][0]} {kind}", MARKS[kind][1]), f" {rule}: {ruling.reason}")


def _ground(desk: Desk, pin: Pin) -> Iterator[Line]:
    moved: dict[str, None] = {}
    for question, digest in pin.answers.items():
        kind, _, argument = question.partition(" ")
        if answer_digest(desk.assessor.ground, (kind, argument)) != digest:
            moved[_ANSWERS.get(kind, "the content of `{}`").format(argument.partition("\t")[0])] = None
    yield from ((("changed ", "yellow"), each) for each in moved)
