"""Splitting a spec into parts, by its sections or else by its requirements."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import sentences_of
from predispatch.cut import wording
from predispatch.cut.part import Part, opening, speaks_of
from predispatch.cut.spec import name_words
from predispatch.cut.wording import Purpose
from predispatch.packet.block import Block, Shape


@dataclass
class Outline:
    title: str
    starts: list[int]  # of every block
    parts: list[Part] = field(default_factory=list)
    background: set[int] = field(default_factory=set)
    questions: set[int] = field(default_factory=set)
    asides: list[Block] = field(default_factory=list)  # their headings
    unclaimed: list[Block] = field(default_factory=list)  # the headings of background that may be meant as work


@dataclass
class _Section:
    own: list[Block]  # from its heading, if it has one, to its first subsection
    children: list["_Section"] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return self.own[0].text if self.own and self.own[0].shape is Shape.HEADING else ""

    @property
    def blocks(self) -> list[Block]:
        return [*self.own, *(block for child in self.children for block in child.blocks)]


def outline_of(whole: Reading) -> Outline:
    """`whole` is the entire spec, read as one packet."""
    top = _sections(whole.blocks)
    while len(top.children) == 1 and top.children[0].own[0].level == 1:
        top = _Section([*top.children[0].own, *top.own], top.children[0].children)
    changed = {each.sentence.block.line for each in whole.mentions if each.stance.action and not each.folder}
    changed |= {each.line for each in titled_files(whole)}
    changed |= {each.line - 1 for change in whole.changes for each in change.snippets}
    outline = Outline(top.heading or _title_from(whole.packet.source), [each.line for each in whole.blocks])
    outline.background |= _lines(each for each in top.own if each.shape is not Shape.HEADING)
    for section in top.children:
        _place(outline, section, changed, only_units=False)
    if len(outline.parts) < 2:
        _split_by_items(outline, whole.blocks, changed)
    if not outline.parts:
        _take_whole(outline, whole.blocks)
    _adopt_strays(outline, whole)
    return outline


def titled_files(reading: Reading) -> list[Mention]:
    """A section with a source file in its heading is about changing that file."""
    headings = (each for each in files_in(reading.mentions) if each.sentence.block.shape is Shape.HEADING)
    named = (each for each in headings if is_source(each.path) and not each.stance.forbidden)
    return [each for each in named if wording.purpose_of(each.sentence.text) in (Purpose.UNIT, Purpose.OTHER)]


def _sections(blocks: Sequence[Block]) -> _Section:
    open_: list[tuple[int, _Section]] = [(0, _Section([]))]
    for block in blocks:
        if block.shape is Shape.HEADING:
            open_ = [each for each in open_ if each[0] < block.level]
            open_[-1][1].children.append(_Section([]))
            open_.append((block.level, open_[-1][1].children[-1]))
        open_[-1][1].own.append(block)
    return open_[0][1]


def _title_from(path: str) -> str:
    return " ".join(name_words(path)).capitalize() or "Carry out the spec"


def _lines(blocks: Iterable[Block]) -> set[int]:
    return {each.line for each in blocks}


def _place(outline: Outline, section: _Section, changed: set[int], *, only_units: bool) -> None:
    purpose = wording.purpose_of(section.heading)
    only_units = only_units or purpose is Purpose.BACKGROUND
    if purpose is Purpose.ASIDE:
        outline.asides.append(section.own[0])
    elif purpose is Purpose.QUESTIONS:
        outline.questions |= _lines(section.blocks)
    elif _is_part(section, changed, only_units):
        _add_part(outline, section)
    else:
        outline.background |= _lines(section.own)
        if not (only_units or section.children):
            outline.unclaimed.append(section.own[0])
        for child in section.children:
            _place(outline, child, changed, only_units=only_units)


def _is_part(section: _Section, changed: set[int], only_units: bool) -> bool:
    if any(wording.purpose_of(each.heading) is Purpose.UNIT for each in section.children):
        return False
    if wording.purpose_of(section.heading) is Purpose.UNIT:
        return True
    if only_units or not _is_work(section, changed):
        return False
    return sum(_is_work(each, changed) for each in section.children) < 2 or not changed.isdisjoint(_lines(section.own))


def _is_work(section: _Section, changed: set[int]) -> bool:
    purpose = wording.purpose_of(section.heading)
    if purpose is not Purpose.OTHER:
        return purpose is Purpose.UNIT
    own = [] if wording.sums_up(section.heading) else section.own
    prose = (each for each in own if each.shape in (Shape.HEADING, Shape.PARAGRAPH))
    return (
        not changed.isdisjoint(_lines(section.blocks))
        or wording.names_changes(section.heading)
        or (wording.is_numbered(section.heading) and section.own[0].level > 2)
        or any(wording.builds(sentence.text) for each in prose for sentence in sentences_of(each))
        or any(_is_work(each, changed) for each in section.children)
    )


def _add_part(outline: Outline, section: _Section) -> None:
    heading = section.heading
    part = Part(wording.title_of(heading), wording.label_of(heading), section.own[0].line, _lines(section.blocks))
    for child in section.children:
        if wording.purpose_of(child.heading) is Purpose.QUESTIONS:
            outline.questions |= _lines(child.blocks)
    outline.parts.append(part)


def _split_by_items(outline: Outline, blocks: Sequence[Block], changed: set[int]) -> None:
    """A list of requirements, each of which names its own files."""
    open_ = outline.background.union(*(each.lines for each in outline.parts))
    groups: list[list[Block]] = []
    for before, block in zip((None, *blocks), blocks, strict=False):
        if block.shape is Shape.ITEM and not block.level and block.line in open_ and _is_requirement(block):
            groups.append([block])
        elif groups and groups[-1][-1] is before and groups[-1][0].text in block.leads:
            groups[-1].append(block)
    groups = [each for each in groups if not changed.isdisjoint(_lines(each))]
    if len(groups) > 1:
        outline.parts = [
            Part(opening(each[0]), wording.label_of(each[0].text), each[0].line, _lines(each)) for each in groups
        ]
        outline.background = open_.difference(*(each.lines for each in outline.parts))


def _is_requirement(item: Block) -> bool:
    under = any(re.search(r"\b(?:requirements|deliverables|tasks)\b", each, re.I) for each in item.headings[:1])
    return under or wording.purpose_of(item.text) is Purpose.UNIT


def _take_whole(outline: Outline, blocks: Sequence[Block]) -> None:
    def is_plain(block: Block) -> bool:
        over = (*([block.text] if block.shape is Shape.HEADING else ()), *block.headings)
        return all(wording.purpose_of(each) is Purpose.OTHER for each in over if each != outline.title)

    kept = [each for each in blocks if each.line in outline.background]
    lines = _lines(filter(is_plain, kept)) or _lines(kept)
    outline.parts, outline.background = [Part(outline.title, "", 0, lines)] if lines else [], outline.background - lines


def _adopt_strays(outline: Outline, whole: Reading) -> None:
    """A change that only the background names goes to the parts that speak of its file, or have none, or come last."""
    acting = [*(each for each in whole.mentions if each.stance.action and not each.folder), *titled_files(whole)]
    made = {part: {each.path for each in acting if part.owns(each.sentence.block)} for part in outline.parts}
    strays = [each for each in acting if each.sentence.block.line in outline.background]
    bare = [part for part in outline.parts if not made[part]]
    if len(bare) > 1 and not any(each.label for each in bare) and sum(not is_test(each.path) for each in strays) > 1:
        # With one list of files for them all, these sections are sides of one piece of work.
        bare = [Part(outline.title, "", 0, set().union(*(each.lines for each in bare)))]
        outline.parts = [*(part for part in outline.parts if made[part]), *bare]
    texts = {part: " ".join(each.text for each in whole.blocks if part.owns(each)).lower() for part in outline.parts}
    for mention in strays:
        if not any(mention.path in each for each in made.values()):
            named = [part for part in outline.parts if speaks_of(texts[part], mention.path)]
            for part in named or bare or outline.parts[-1:]:
                part.adopted.add(mention.sentence.block.line)
