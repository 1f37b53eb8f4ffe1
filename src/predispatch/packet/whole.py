"""Any other markdown, read as one packet."""

import posixpath
from collections.abc import Sequence

from predispatch.packet.block import Block, Shape
from predispatch.packet.body import body_blocks
from predispatch.packet.model import Packet, Plan, Reader, Source
from predispatch.packet.progress import without_progress
from predispatch.packet.series import earlier_files

FORMAT = "markdown"


def read(source: Source) -> Plan:
    return plan_of_one(source, whole_packet(source, FORMAT, body_blocks(source)))


def whole_packet(
    source: Source, format: str, blocks: Sequence[Block], *, done: bool = False, omit: Sequence[range] = ()
) -> Packet:
    """`omit` gives the numbers of lines that record progress, which are neither hashed nor ruled on."""
    omitted = {line for span in omit for line in span}
    lines = enumerate(without_progress(source, blocks), 1)
    text = "\n".join(line for number, line in lines if line is not None and number not in omitted)
    name = posixpath.splitext(posixpath.basename(source.path))[0]
    return Packet(
        id=name,
        key=source.path,
        source=source.path,
        format=format,
        title=next((block.text for block in blocks if block.shape is Shape.HEADING), name),
        text=text.rstrip("\n") + "\n",
        line=1,
        end=len(source.lines),
        blocks=tuple(block for block in blocks if block.line not in omitted),
        done=done,
    )


def plan_of_one(source: Source, packet: Packet) -> Plan:
    return Plan(source=source.path, format=packet.format, text=source.text, packets=(packet,))


READER = Reader(FORMAT, read, earlier_files)
