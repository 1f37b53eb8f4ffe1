"""A file is in the encoding that the packet states."""

import codecs
import re

from predispatch.claims.data.kinds import EncodingClaim
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.data.formats import BINARY, format_of
from predispatch.ground.data.stream import Encoding, cite_line, encoding
from predispatch.rules.case import Case
from predispatch.rules.data.judge import file_rule

_WESTERN = ("cp1252", "iso8859-1", "iso8859-15")


def judge(case: Case, claim: EncodingClaim, path: str) -> Ruling | None:
    if format_of(path) in BINARY:
        return None
    real = encoding(case.tree, path)
    evidence, truth, fix = (
        cite_line(case.tree, path, real.line or 1),
        f"`{path}` is {real.name}",
        f"Say that it is {real.name}.",
    )
    stated = _codec(claim.encoding) if claim.encoding else real.codec
    if stated is None:
        return unverifiable(claim, f"`{claim.encoding}` is not an encoding that Python knows. {truth}.", evidence)
    if claim.bom not in (None, real.marked) or (stated == "utf-8-sig" and real.codec == "utf-8"):
        # A reader that is ready for a mark reads a file with none just as well.
        return violated(
            claim, f"{truth}{', with no byte order mark' * (not real.marked)}.", evidence, fix=fix, blocking=real.marked
        )
    if _reads(stated, real):
        return held(
            claim, f"{truth}{', which that encoding reads' * (real.name == 'ASCII' and stated != 'ascii')}.", evidence
        )
    if real.codec == "cp1252" and not stated.startswith(("utf", "ascii")):
        return unverifiable(
            claim, f"`{path}` is not UTF-8, and its bytes do not tell one legacy encoding from another.", evidence
        )
    if real.codec == "cp1252":
        truth = f"line {real.line} of `{path}` is not valid UTF-8. It reads as {real.name}"
    return violated(claim, f"It is not {claim.encoding.upper()}: {truth}.", evidence, fix=fix)


def _codec(name: str) -> str | None:
    try:
        return codecs.lookup(re.sub(r"^(?:windows|win|cp)[- _]?", "cp", name.lower()).replace(" ", "-")).name
    except (LookupError, ValueError):
        return None


def _reads(stated: str, real: Encoding) -> bool:
    if real.name == "ASCII":
        return not stated.startswith(("utf-16", "utf-32"))
    return stated in _WESTERN if real.codec == "cp1252" else stated.split("-")[:2] == real.codec.split("-")[:2]


RULE = file_rule("data-encoding", "A file is in the encoding that the packet states.", EncodingClaim, judge)
