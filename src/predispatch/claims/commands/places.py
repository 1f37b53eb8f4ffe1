"""Which file a command's operand means. Plans often leave out the `cd` that it needs."""

import posixpath

from predispatch.claims.bearings import Bearings
from predispatch.claims.commands.operands import Operand, Use
from predispatch.ground.toolchain.documents import join
from predispatch.ground.view import Ground


def find_operand(ground: Ground, bearings: Bearings, folder: str, operand: Operand) -> str | None:
    """The path from the command's own folder if that exists, and else the likeliest from any other."""
    if ground.exists(path := join(folder, operand.path)):
        return path
    written = posixpath.normpath(operand.path)
    matches = ground.named(written)
    if not matches and operand.use is Use.FILTER:
        matches = [each for each in ground.files() if written.lower() in each.lower()]
    if not matches and written.startswith("../"):
        matches = [found for start in bearings.entered if ground.exists(found := join(start, written))]
    return min(matches, key=lambda each: (not ground.changes(each), not bearings.names(each), len(each)), default=None)


def start_of(found: str, operand: Operand) -> str:
    """The folder from which the operand leads to `found`."""
    written = "/" + posixpath.normpath(operand.path)
    return found.removesuffix(written) if found.endswith(written) else ""
