"""Any other markdown, read as one packet."""

import posixpath

from predispatch.packet.block import Shape
from predispatch.packet.front_matter import body_start
from predispatch.packet.markdown import scan
from predispatch.packet.model import Packet, Plan, Reader, Source
from predispatch.packet.tasks import reset_progress

FORMAT = "markdown"


def read(source: Source) -> Plan:
    blocks = scan(source.lines, body_start(source))
    name = posixpath.splitext(posixpath.basename(source.path))[0]
    packet = Packet(
        id=name,
        key=source.path,
        source=source.path,
        format=FORMAT,
        title=next((block.text for block in blocks if block.shape is Shape.HEADING), name),
        text="\n".join(reset_progress(source.text.split("\n"), blocks)),
        line=1,
        end=len(source.lines),
        blocks=tuple(blocks),
    )
    return Plan(source=source.path, format=FORMAT, text=source.text, packets=(packet,))


READER = Reader(FORMAT, read)
