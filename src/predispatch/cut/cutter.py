"""Cutting a spec into packets, and writing them."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from predispatch.assess.api import Folder
from predispatch.assess.assessor import Assessor, Options
from predispatch.core.errors import InputError
from predispatch.core.files import write_atomically
from predispatch.core.text import clip
from predispatch.cut.background import background_for
from predispatch.cut.bench import Bench
from predispatch.cut.by_rules import draft_part
from predispatch.cut.draft import Draft
from predispatch.cut.facts import drop_shifting_claims
from predispatch.cut.notes import Cut, Fate, Note
from predispatch.cut.order import in_order, reach
from predispatch.cut.outline import outline_of
from predispatch.cut.part import Part, goal_of, matching
from predispatch.cut.probe import Probe, read_alone
from predispatch.cut.spec import Spec, name_words, open_spec
from predispatch.cut.vet import vet
from predispatch.packet.block import Shape

_PARTS = 200


def cut_spec(
    spec: Folder,
    *,
    repo: Folder = ".",
    options: Options | None = None,
    scope: str | None = None,
    out: Folder | None = None,
    write: bool = False,
    force: bool = False,
    stdin: bytes | None = None,
) -> Cut:
    """Draft packets for the folder `out`, by default `packets/`. No file is replaced unless `force` is set."""
    with Assessor.open(repo, options) as assessor:
        text = open_spec(assessor, os.fspath(spec), stdin)
        bench = Bench(assessor, _folder(assessor, out, write))
        outline = outline_of(read_alone(assessor, text, text.blocks))
        if not 0 < len(outline.parts) <= _PARTS:
            problem = f"has more than {_PARTS} parts, the limit" if outline.parts else "asks for no work"
            raise InputError(f"this spec {problem}", text.path)
        probe, notes = vet(assessor, text, outline)
        cut = Cut(text.path, text.commit, notes=notes)
        if text.commit is None:
            cut.warnings.append("The spec is not committed as it stands, so the packets have no `spec_commit`.")
        if assessor.options.wants_model:
            from predispatch.cut.by_model import draft_with_model

            # A model's work costs money, so what would stop it from being written is found out first.
            first = bench.source(_blank_draft(assessor, text, 1, ""))
            _refuse_taken([first] if write and not force and assessor.targets.disk.files.read(first) else [])
            draft_with_model(bench, text, scope, cut, partial(_blank_draft, assessor, text))
        else:
            _by_rules(bench, probe, scope, cut)
        cut.notes = sorted(dict.fromkeys(cut.notes), key=lambda each: each.line)
        if write:
            _write(assessor, cut, force)
        return cut


def _blank_draft(assessor: Assessor, spec: Spec, number: int, goal: str) -> Draft:
    path = spec.path if assessor.ground.is_file(spec.path) else None
    prefix = "-".join(name_words(spec.path)[:3])[:40] or "spec"
    return Draft(f"{prefix}-{number:02}", goal, path, spec.commit)


def _folder(assessor: Assessor, out: Folder | None, write: bool) -> str:
    root = assessor.repository.root
    if out is None and write and root is None:
        raise InputError("a bare repository has no work tree. Name a folder with --out.")
    if out is None and root and not (root / "packets").resolve().is_relative_to(root):
        raise InputError("this is a link that leads out of the repository", "packets")
    folder = Path("packets") if out is None else Path(out).resolve()
    if (assessor.repository.folder / folder).is_file():
        raise InputError("this is a file, not a folder for packets", folder.as_posix())
    name = (folder.relative_to(root) if root and folder.is_relative_to(root) else folder).as_posix()
    return "" if name == "." else name


def _by_rules(bench: Bench, probe: Probe, scope: str | None, cut: Cut) -> None:
    spec, wanted = probe.spec, _in_scope(probe, scope, cut)
    drafts: dict[Part, Draft] = {}
    for number, part in enumerate(in_order(probe.needs), 1):
        if part in wanted:
            draft = drafts[part] = _blank_draft(bench.assessor, spec, number, goal_of(part, spec.blocks))
            draft.requires = [drafts[each].id for each in probe.needs[part]]
            draft_part(bench, probe, part, draft, cut.notes)
    drop_shifting_claims(list(drafts.values()))
    cut.assessments = [bench.by_rules(each) for each in drafts.values()]
    cut.notes += _left_out(probe)


def _left_out(probe: Probe) -> Iterator[Note]:
    outline = probe.outline
    used = {block.line for part in outline.parts for block in background_for(probe, part)}
    unused = [each for each in probe.background.blocks if each.line not in used and each.shape is not Shape.HEADING]
    unclaimed = [each for each in outline.unclaimed if each.line in outline.background]
    for blocks, why in (
        (unused, "This fits no one packet."),
        (outline.asides, "This section asks for no work."),
        (unclaimed, "This section names no file to change, so it is only background. If it is work, name its files."),
    ):
        yield from (Note(Fate.LEFT_OUT, each.line, "", clip(each.text, 400), why) for each in blocks)


def _in_scope(probe: Probe, scope: str | None, cut: Cut) -> set[Part]:
    parts = probe.outline.parts
    chosen = list(matching(parts, probe.spec.blocks, scope)) if scope else parts
    if not chosen:
        listed = "".join(f"\n  {each.title}" for each in parts)
        raise InputError(f"no part of the spec has the words `{scope}`. The parts are:{listed}", probe.spec.path)
    needed = dict.fromkeys(other for each in chosen for other in reach(probe.needs, each) if other not in chosen)
    cut.warnings += [f"“{each.title}” is outside the scope, and was cut because the rest needs it." for each in needed]
    return {*chosen, *needed}


def _write(assessor: Assessor, cut: Cut, force: bool) -> None:
    """All or nothing. A file that is there with the same text is no obstacle."""
    disk = assessor.targets.disk
    packets = [each.packet for each in cut.assessments]
    found = {each.source: disk.files.read(each.source) for each in packets}
    fresh = [each for each in packets if (found[each.source] or b"").replace(b"\r\n", b"\n") != each.text.encode()]
    taken = [each.source for each in fresh if found[each.source] is not None]
    _refuse_taken([each for each in taken if not force or each == cut.spec])
    for packet in fresh:
        write_atomically(assessor.repository.folder / packet.source, packet.text.encode())
        cut.written.append(packet.source)


def _refuse_taken(paths: list[str]) -> None:
    if paths:
        raise InputError(f"nothing was written: {', '.join(paths)} would be overwritten. Use --force or another --out.")
