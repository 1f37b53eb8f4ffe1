"""What can be looked up for a plan's code in a tree that has no code of that language yet."""

import re
from collections.abc import Callable, Iterator

from predispatch.claims.file_names import extension, is_source
from predispatch.claims.kinds import PathClaim
from predispatch.core.change import Role
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held, violated
from predispatch.ground.evidence import absence
from predispatch.rules.case import Case

_NAMED_IN_COMMENT = lazy(r"(?:#|//) ([\w.-]++/[\w./-]++)$")
_IMPORT = lazy(r"\s*+from (\w++(?:\.\w++)++) import ")


def new_files(case: Case) -> Iterator[Ruling]:
    """A comment that is only a path says where the code under it is to go."""
    for path, (line, text) in _found(case, _NAMED_IN_COMMENT.match).items():
        if is_source(path) and not case.before.exists(path) and _is_bare(case, path):
            claim = PathClaim(subject=path, line=line, quote=text, intent=Intent.CREATED)
            yield held(claim, f"`{path}` does not exist yet.", absence(path))


def unwritten_modules(case: Case) -> Iterator[Ruling]:
    """Only another document that names a module's file shows that it is the project's own, and not a library's."""
    for module, (line, text) in _found(case, _IMPORT.match).items():
        path = f"{module.replace('.', '/')}.py"
        hits = case.tree.search(path, "*.md") if _is_bare(case, path) and not case.after.named(path) else []
        if hit := next((each for each in hits if each.path != case.packet.source), None):
            yield violated(
                PathClaim(subject=path, line=line, quote=text, intent=Intent.PRESUMED),
                f"`{path}` does not exist, nor does any other Python file. `{hit.path}` speaks of it.",
                absence(path),
                hit,
                fix="Commit the code that this task imports, or carry out the plan that makes it.",
                blocking=False,
            )


def _found(case: Case, match: Callable[[str], re.Match[str] | None]) -> dict[str, tuple[int, str]]:
    """What a pattern takes from the lines of new code, each with the first line that has it."""
    found: dict[str, tuple[int, str]] = {}
    for snippet in (each for each in case.reading.snippets if each.role is not Role.OLD):
        for line, text in enumerate(snippet.text.split("\n"), snippet.line):
            if taken := match(text):
                found.setdefault(taken[1], (line, text.strip()))
    return found


def _is_bare(case: Case, path: str) -> bool:
    return not case.tree.glob(f"**/*.{extension(path)}")
