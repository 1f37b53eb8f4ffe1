"""A model's repair of a packet in any markdown format, from the rulings on it and from attempts that failed."""

from collections.abc import Sequence

from predispatch.assess.assessor import Assessor
from predispatch.assess.targets import Chosen
from predispatch.assess.verdict import Assessment, Verdict
from predispatch.assess.with_model.question import TEXT, promised
from predispatch.core.errors import InputError
from predispatch.core.secrets import MASK, mask
from predispatch.core.text import clip
from predispatch.cut.edits import Saved
from predispatch.cut.repair import Repair, is_markdown, reread
from predispatch.cut.rounds import assess_draft, faults, refine, rulings_text
from predispatch.model.conversation import Reply, list_schema, record_schema
from predispatch.model.prompts import quoted

_REPAIR = record_schema(edits=list_schema(record_schema(old=TEXT, new=TEXT)), summary=TEXT)
_ATTEMPTS = 3
_OUTPUT_CHARACTERS = 8_000


def recut(assessor: Assessor, chosen: Chosen, attempts: Sequence[str]) -> tuple[Repair | None, Assessment]:
    """The repair, if one is needed and makes the packet no worse, and the packet's assessment after it."""
    packet, before = chosen.packet, assess_draft(assessor, chosen)
    if before.verdict is Verdict.REJECT or not is_markdown(packet.source) or not (faults(before) or attempts):
        return None, before
    data = chosen.shelf.files.read(packet.source) or b""
    saved = Saved.of(data, packet.source)
    hire, case = assessor.reader.hire, assessor.pipeline(chosen.shelf).case(packet)
    prompt, tools = hire.prompt("cutter"), hire.toolbox(case.before)
    parts = (
        prompt.traps,
        quoted("packet", saved.text(packet.line, packet.end)),
        quoted("as-the-worker-gets-it", packet.text) if packet.context else "",
        quoted("earlier-tasks", "\n".join(promised(case))) if promised(case) else "",
        rulings_text(tools.sight, faults(before)),
        *(
            quoted("failed-attempt", mask(each[-2 * _OUTPUT_CHARACTERS :])[-_OUTPUT_CHARACTERS:])
            for each in attempts[-_ATTEMPTS:]
        ),
        "Give a repair of the packet. Edits always apply to the text as it is here.",
    )

    def edited(reply: Reply) -> bytes:
        return saved.spliced(packet.line, packet.end, _edited(saved.text(packet.line, packet.end), reply))

    reply, after = refine(
        assessor,
        hire.model.converse(prompt.system, tools),
        "\n\n".join(filter(None, parts)),
        _REPAIR,
        lambda reply: reread([chosen], {packet.source: edited(reply)})[0],
    )
    if edited(reply) == data or _blocks(after) > _blocks(before):
        return None, before
    left = {each.id for each in after.rulings}
    mended = tuple(each for each in faults(before) if each.id not in left)
    return Repair(packet.source, data, edited(reply), mended, clip(mask(reply["summary"]), 600)), after


def _blocks(assessment: Assessment) -> int:
    return sum(each.blocking for each in faults(assessment))


def _edited(text: str, reply: Reply) -> str:
    for edit in reply["edits"]:
        count = text.count(edit["old"]) if edit["old"] else 0
        if count != 1 or MASK in edit["new"]:
            problem = "has masked text" if count == 1 else f"is in the packet {count} times, not once"
            raise InputError(f'the edit of "{clip(edit["old"], 80)}" {problem}')
        text = text.replace(edit["old"], edit["new"])
    return text
