"""A spec's parts as the tasks of a plan, so that the assessor's own rules can rule on what the spec says."""

from collections.abc import Sequence
from dataclasses import replace

from predispatch.assess.assessor import Assessor
from predispatch.assess.pipeline import Pipeline
from predispatch.assess.series import Series
from predispatch.assess.shelf import Shelf
from predispatch.claims.bearings import Bearings
from predispatch.claims.reading import Reading
from predispatch.core.ruling import Ruling
from predispatch.cut.order import needs_of
from predispatch.cut.outline import Outline
from predispatch.cut.part import Part
from predispatch.cut.spec import Spec
from predispatch.packet.block import Block
from predispatch.packet.model import NATIVE, Packet, Plan


def read_alone(assessor: Assessor, spec: Spec, blocks: Sequence[Block]) -> Reading:
    packet = _task(spec, 0, "", blocks)
    return Reading(packet, packet.blocks, assessor.ground, Bearings(spec.path, spec.text))


def _task(spec: Spec, number: int, title: str, blocks: Sequence[Block]) -> Packet:
    line, end = (blocks[0].line, blocks[-1].end) if blocks else (1, 1)
    own = {at for each in blocks for at in range(each.line - 1, each.end)}
    return Packet(
        id=str(number),
        key=f"{spec.path}#{number}",
        source=spec.path,
        format=NATIVE,  # as the drafts will be, for the rules hold those to more
        title=title,
        text="".join(f"{text or ''}\n" if at in own else "\n" for at, text in enumerate(spec.lines[:end])),
        line=line,
        end=end,
        blocks=tuple(blocks),
    )


class _OnePlan(Shelf):
    """The spec stands alone: no file beside it is an earlier plan."""

    def __init__(self, spec: Spec, packets: Sequence[Packet]) -> None:
        super().__init__(spec.files)
        self._plans[spec.path] = Plan(source=spec.path, format=NATIVE, text=spec.text, packets=tuple(packets))
        self._by_key.update((each.key, each) for each in packets)

    def earlier(self, plan: Plan) -> list[str]:
        return []

    def family(self, packet: Packet) -> tuple[Packet, ...]:
        return tuple(self._by_key.values())

    def find(self, key: str, asker: Packet) -> Packet | None:
        return self._by_key.get(key)


class Probe:
    def __init__(self, assessor: Assessor, spec: Spec, outline: Outline) -> None:
        self.spec = spec
        self.outline = outline
        own = {part: [each for each in spec.blocks if part.owns(each)] for part in outline.parts}
        self.needs = needs_of({part: read_alone(assessor, spec, blocks) for part, blocks in own.items()})
        tasks = {part: _task(spec, at, part.title, own[part]) for at, part in enumerate(outline.parts, 1)}
        self._background = tuple(each for each in spec.blocks if each.line in outline.background)
        self._packets = {
            part: replace(task, after=tuple(tasks[each].key for each in self.needs[part]), context=(self._background,))
            for part, task in tasks.items()
        }
        self.series = Series(_OnePlan(spec, [*self._packets.values()]), assessor.ground, lambda _: False)
        self._pipeline = Pipeline(self.series, assessor.settings, replace(assessor.policy, run=False))

    def reading(self, part: Part) -> Reading:
        return self.series.reading(self._packets[part])

    @property
    def background(self) -> Reading:
        return self.series.shared(self._packets[self.outline.parts[0]], self._background)

    def rulings(self) -> list[Ruling]:
        every = (each for packet in self._packets.values() for each in self._pipeline.rulings(packet))
        return sorted({(each.line, each.id): each for each in every}.values(), key=lambda each: each.line)
