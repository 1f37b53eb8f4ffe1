"""What a model may be shown of the ground. The tools, the copy and the evidence check all look through this."""

import posixpath

from predispatch.core.errors import InputError, OutOfReach
from predispatch.core.limits import FILE_BYTES
from predispatch.core.records import frozen
from predispatch.core.secrets import is_secret_file, masked_lines
from predispatch.core.text import composed, decode, split_lines
from predispatch.ground.data.formats import BINARY, format_of
from predispatch.ground.data.stream import cite_line
from predispatch.ground.footprint import unrecorded
from predispatch.ground.ignore import ignored_by
from predispatch.ground.tree import Kind
from predispatch.ground.view import Ground

OWN_FOLDER = ".predispatch"
_SECRET_FOLDERS = frozenset({".git", ".ssh", ".aws", ".gnupg", ".kube"})


def clean_path(path: str) -> str:
    path = posixpath.normpath(composed(path.strip()).replace("\\", "/"))
    return "" if path == "." else path


@frozen
class Sight:
    ground: Ground
    own_files: bool = False  # whether `.predispatch/` is in sight

    def hidden(self, path: str) -> str | None:
        """Why a path may not be shown. A link counts as both itself and what it leads to."""
        with unrecorded():
            real = self.ground.tree.follow(self.ground.origin(path) or path)
            if real is None:
                return "is outside the repository"
            return self._hidden(path) or (self._hidden(real) if real != path else None)

    def _hidden(self, path: str) -> str | None:
        parts = path.lower().split("/")
        if is_secret_file(path) or not _SECRET_FOLDERS.isdisjoint(parts):
            return "may hold secrets"
        if parts[0] == OWN_FOLDER and not self.own_files:
            return "holds earlier assessments"
        kind = self.ground.kind(path)
        # The setting `inputs` brings files of this disk into the ground. They have no id in git.
        if kind is Kind.UNTRACKED or len(self.ground.tree.blobs.get(path, "0" * 40)) < 40:
            return "is untracked or ignored"
        return "is ignored" if kind is Kind.FILE and ignored_by(self.ground, path) else None

    def require(self, path: str) -> None:
        if why := self.hidden(path):
            raise OutOfReach(f"`{path}` {why}, so it is not shown")

    def lines(self, path: str) -> list[str]:
        self.require(path)
        text = self.ground.text(path)
        return self.ground.base.memo(
            ("masked", self.ground.origin(path)), lambda: masked_lines(path, split_lines(text))
        )

    def lines_at(self, path: str, first: int, count: int) -> list[str]:
        """Some lines, also of a data file that is too large to read whole, or is compressed."""
        self.require(path)
        if format_of(path) not in (None, *BINARY) and (path.endswith(".gz") or self.ground.size(path) > FILE_BYTES):
            return [cite_line(self.ground, path, number).excerpt for number in range(first, first + min(count, 5))]
        return self.lines(path)[first - 1 : first - 1 + count]

    def lines_once(self, path: str) -> list[str]:
        """The same, without keeping the file in memory."""
        self.require(path)
        real, tree = self.ground.origin(path), self.ground.tree
        if real is None or tree.size(real) > FILE_BYTES:
            raise OutOfReach(f"`{path}` cannot be read whole")
        try:
            return masked_lines(path, split_lines(decode(tree.read(real), path)))
        except InputError:
            raise OutOfReach(f"`{path}` is a binary file") from None
