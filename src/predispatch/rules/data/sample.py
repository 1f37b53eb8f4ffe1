"""A sample block has the structure of the file that it shows."""

from dataclasses import replace

from predispatch.claims.data.kinds import SampleClaim
from predispatch.claims.data.topics import is_settings
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.data.document import shape_of
from predispatch.ground.data.formats import DOCUMENTS, Format, format_of
from predispatch.ground.data.sample import misfits, sample_shape
from predispatch.ground.data.shape import ITEM, Shape, spelled
from predispatch.ground.data.stream import cite_text
from predispatch.rules.case import Case
from predispatch.rules.data.judge import file_rule
from predispatch.rules.data.wording import listed, outline

_MOST_PLACES = 2000


def judge(case: Case, claim: SampleClaim, path: str) -> Ruling | None:
    if format_of(path) not in DOCUMENTS:
        return None
    root, sample = shape_of(case.tree, path), sample_shape(claim.sample)
    if not sample.children:
        return unverifiable(claim, "The sample shows no keys to compare.")
    inner = (
        claim.level == "record"
        or format_of(path) is Format.JSON_LINES
        or (claim.level == "any" and "object" in sample.types)
    )
    places = [(at, each) for at, each in root.walk() if each.children or not at][: _MOST_PLACES if inner else 1]
    tried = [(at, list(misfits(sample, each, at)), _overlap(sample, each)) for at, each in places]
    # A part of the file may be what is shown, but only one that has something in common with the sample.
    at, wrong, _ = min((each for each in tried if each[2] or not each[0]), key=lambda each: (bool(each[1]), -each[2]))
    if not wrong:
        evidence = cite_text(case.tree, path, *(step for step in (*at, *sample.keys[:1]) if step != ITEM))
        return held(claim, f"The sample fits `{path}`" + f", at `{spelled(at)}`" * bool(at) + ".", evidence)
    shared = any(each[2] for each in tried)
    # Many programs have a `config.toml`. One that shares no key with the sample may not be the one that is meant.
    if not case.packet.native and is_settings(path) and path not in case.packet.text and not shared:
        return None
    steps, shown, real = wrong[0]
    if not shown:
        gone = [spelled(each[0]) for each in wrong if not each[1]]
        problem = f"has {listed(gone)}, which `{path}` lacks. In that place it has {listed(real.keys)}"
    elif steps:
        problem = f"has `{spelled(steps)}` as {shown}, where `{path}` has {real.type}"
    else:
        problem = (
            f"is an {shown}" + f" with {listed(sample.keys)}" * bool(sample.keys) + f", but `{path}` is {outline(root)}"
        )
    return violated(
        replace(
            claim, subject=steps[-1] if not shown else claim.subject if steps or not sample.keys else sample.keys[0]
        ),
        f"The sample {problem}.",
        cite_text(case.tree, path, *(step for step in (steps if shown else steps[:-1]) if step != ITEM)),
        fix="Copy the sample from the file.",
    )


def _overlap(sample: Shape, real: Shape) -> int:
    shared = [key for key in sample.children if key in real.children]
    return sum((key != ITEM) + _overlap(sample.children[key], real.children[key]) for key in shared)


RULE = file_rule("data-sample", "A sample block has the structure of the file that it shows.", SampleClaim, judge)
