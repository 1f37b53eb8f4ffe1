"""A labelled set of plans: a line of JSON for each, which points into a clone of its repository."""

from pathlib import Path

from predispatch.core.errors import InputError
from predispatch.core.limits import MANIFEST_BYTES
from predispatch.core.records import frozen
from predispatch.core.text import decode, split_lines
from predispatch.core.validate import validate
from predispatch.packet.json_records import parse_json


@frozen
class Defect:
    token: str
    kind: str
    line: int = 0
    mechanical: bool = True  # rules alone can decide it
    truth: str = ""


@frozen
class Row:
    repo: str
    plan: str
    plan_commit: str
    tree_commit: str
    defects: tuple[Defect, ...] = ()
    id: str = ""
    format: str = ""
    label: str = ""
    repair_commit: str | None = None

    @property
    def name(self) -> str:
        return self.id or f"{self.repo}:{self.plan}@{self.plan_commit[:10]}"

    @property
    def clean(self) -> bool:
        return not self.defects and self.label != "defective"


def read_manifest(path: Path) -> list[Row]:
    try:
        with path.open("rb") as file:
            data = file.read(MANIFEST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
    if len(data) > MANIFEST_BYTES:
        raise InputError(f"the file is larger than {MANIFEST_BYTES // 2**20} MiB, the limit for a manifest", str(path))
    lines = split_lines(decode(data, str(path)))
    rows = [_row(text, str(path), line) for line, text in enumerate(lines, 1) if text.strip()]
    if not rows:
        raise InputError("the manifest lists no plans", str(path))
    return rows


def _row(text: str, source: str, line: int) -> Row:
    return validate(Row, parse_json(text, source, line), source, lambda _: line)


def clone_of(repos: Path, name: str) -> Path:
    """`owner/name` may be kept as `owner/name`, `owner+name`, `owner__name` or `name`, with or without `.git`."""
    spellings = (name, *(name.replace("/", mark) for mark in ("+", "__", "_", "-")), name.rpartition("/")[2])
    for folder in (repos / f"{spelling}{ending}" for spelling in spellings for ending in ("/repo", "", ".git")):
        if (folder / ".git").exists() or (folder / "HEAD").is_file():
            return folder
    raise InputError(f"there is no clone of {name} here. Clone it to {repos / name}.", str(repos))
