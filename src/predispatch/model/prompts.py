"""The prompts, which are files in `prompts/`, and the catalogue of claims, which is made from the rules."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import MISSING, fields
from enum import Enum
from pathlib import Path

from predispatch.claims.declared import IMPLIED
from predispatch.core.claim import Claim
from predispatch.core.errors import InputError, OutOfReach
from predispatch.core.records import frozen
from predispatch.core.secrets import mask
from predispatch.core.settings import Settings
from predispatch.core.text import sha256
from predispatch.core.validate import key_line
from predispatch.ground.footprint import unrecorded
from predispatch.ground.tree import Kind
from predispatch.ground.view import Ground
from predispatch.model.settings import TRAPS
from predispatch.model.sight import Sight, clean_path
from predispatch.rules import claim_kinds

_PACKAGE = Path(__file__).parents[1]
# In a checkout they lie beside `src/`, and in a wheel inside the package.
_FOLDER = _PACKAGE / "prompts" if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parents[1] / "prompts"
_TRAPS_CHARACTERS = 40_000


@frozen
class Prompt:
    system: str
    traps: str  # the repository wrote these, so they are quoted in the question and are no part of `system`
    digests: dict[str, str]


def load_prompt(role: str, traps: str) -> Prompt:
    parts = {name: (_FOLDER / name).read_text(encoding="utf-8") for name in (f"{role}.md", "defects.md", "claims.md")}
    parts["claims.md"] += "\n" + "\n".join(map(_described, claim_kinds())) + "\n"
    digests = {name: sha256(text) for name, text in {**parts, "traps": traps}.items() if text}
    return Prompt("\n".join(parts.values()), quoted("known-traps", traps) if traps else "", digests)


def read_traps(ground: Ground, path: str, settings: Settings) -> str:
    """The project's own list, if it keeps one. It is sent, so it must be a file that a model may see."""
    with unrecorded():
        if path == TRAPS and ground.kind(path) is Kind.MISSING:
            return ""
        try:
            text = "\n".join(Sight(ground, own_files=True).lines(clean_path(path)))
        except OutOfReach as reason:
            raise InputError(
                f"the list of traps: {reason}", settings.source, key_line(settings.text, "traps")
            ) from None
    if len(text) > _TRAPS_CHARACTERS:
        raise InputError(f"the list of traps has more than {_TRAPS_CHARACTERS:,} characters", path)
    return text


def quoted(label: str, text: str) -> str:
    """Someone else's text, between tags that it cannot close: they are named after its digest."""
    text = mask(text.rstrip()).encode(errors="replace").decode()
    tag = f"{label}-{sha256(text)[:10]}"
    return f"<{tag}>\n{text}\n</{tag}>"


def _described(kind: type[Claim]) -> str:
    about = " ".join((inspect.getdoc(kind) or "").split())
    return f"- `{kind.kind}` ({'; '.join(_keys(kind))}): {about}"


def _keys(kind: type[Claim]) -> Iterator[str]:
    for each in fields(kind):
        if each.name in (*IMPLIED, "intent"):
            continue
        if isinstance(each.type, type) and issubclass(each.type, Enum):
            shape = " or ".join(f'"{member.value}"' for member in each.type)
        else:
            shape = each.type.__name__ if isinstance(each.type, type) else str(each.type).removesuffix(" | None")
        shape = re.sub(r"typing\.Optional\[(.*)\]", r"\1", shape).replace("typing.Literal", "one of ")
        shape = re.sub(r"tuple\[(.{0,300}), \.\.\.\]", r"list of \1", shape)
        optional = each.default is not MISSING or each.default_factory is not MISSING
        yield f"{each.name}: {shape}{', optional' * optional}"
