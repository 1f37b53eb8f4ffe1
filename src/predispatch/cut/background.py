"""The spec's background, narrowed to what concerns one part."""

from predispatch.claims.mentions import Mention
from predispatch.cut.part import Part, speaks_of
from predispatch.cut.probe import Probe
from predispatch.ground.data.formats import format_of
from predispatch.packet.block import Block, Shape


def background_for(probe: Probe, part: Part) -> list[Block]:
    reading = probe.background
    paths: dict[Block, list[Mention]] = {}
    for mention in reading.mentions:
        if not mention.stance.example and not mention.stance.forbidden:
            paths.setdefault(mention.sentence.block, []).append(mention)
    wanted: dict[str, bool] = {}  # by text, which is how a block knows what stands over it
    kept = []
    for block in reading.blocks:
        above = next((wanted[each] for each in (*block.leads, *block.headings[:1]) if each in wanted), True)
        wanted[block.text] = part.owns(block) or (_concerns(probe, part, paths[block]) if block in paths else above)
        kept += [block] * wanted[block.text]
    return _without_empty_headings(kept)


def _concerns(probe: Probe, part: Part, mentions: list[Mention]) -> bool:
    own, tree = probe.reading(part), probe.series.ground
    changed, after = {each.path for each in own.changes}, probe.series.after(own.packet)
    for each in mentions:
        planned = not tree.exists(each.path) and probe.background.ground.exists(each.path)
        if (each.stance.action and not each.folder and each.path not in changed) or (
            planned and not after.exists(each.path)
        ):
            return False  # it is another part's work
    data = [each.path for each in mentions if format_of(each.path)]
    users = [
        one
        for one in probe.outline.parts
        if any(speaks_of(probe.reading(one).packet.text.lower(), path) for path in data)
    ]
    return part in users or not users


def _without_empty_headings(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in reversed(blocks):
        following = kept[-1] if kept else None
        if block.shape is Shape.HEADING and (following is None or block.text not in following.headings):
            continue
        if (
            block.shape is Shape.PARAGRAPH
            and block.text.endswith(":")
            and not (following and block.text in following.leads)
        ):
            continue
        kept.append(block)
    return kept[::-1]
