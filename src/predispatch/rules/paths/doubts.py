"""Reasons why a path that is not in the tree may still be no mistake."""

import posixpath

from predispatch.claims.file_names import is_source
from predispatch.claims.hints import may_make_file, scaffolder
from predispatch.core.change import Action
from predispatch.core.patterns import lazy
from predispatch.ground.tree import parents
from predispatch.rules.case import Case
from predispatch.rules.paths.elsewhere import cites_other_code, other_repository
from predispatch.rules.paths.foreign import library_of
from predispatch.rules.paths.mentioned import who
from predispatch.rules.paths.presumption import anchored

_STAND_IN = lazy(
    r"(?:^|/)(?:your[-_]\w[\w-]*+|(?:my|some|test)[-_](?:script|file|name|module)|(?:my|some)[-_](?:project|app|repo|test))"
    r"(?:$|[./])"
)


def is_stand_in(path: str) -> bool:
    """Names that usage examples give to commands."""
    return _STAND_IN.search(path) is not None


def doubt_about(case: Case, path: str, written: str) -> str | None:
    if ".local" in posixpath.basename(path):
        return "a `.local` file is kept on each machine"
    if not case.packet.native and _travels_with_plan(case, path, written):
        return "it is with the plan. Commit them together, or a worker's checkout will lack it"
    for folder in parents(path):
        made = [each for each in case.after.changes(folder) if each.folder and each.action is not Action.EDIT]
        # `mkdir` leaves a folder empty, and no tool writes the file that keeps an empty one in git.
        made = [each for each in made if not (path.endswith(("/.gitkeep", "/.keep")) and "mkdir" in each.quote)]
        if folder and made and not case.tree.exists(folder):
            return f"{who(case, made[0])} makes `{folder}/` without saying what goes in it"
    if not case.packet.native and (hint := _made_in_passing(case, path)):
        return hint
    homeless = "/" not in path or not case.before.is_folder(posixpath.dirname(path))
    if homeless and (other := other_repository(case)):
        return f"the task also works in `{other}`, which is outside this repository"
    if homeless and not anchored(case, path) and cites_other_code(case):
        return "the plan also speaks of another repository's files"
    if homeless and not case.packet.native and (library := library_of(case, written)):
        return f"it may be a file of the library `{library}`"
    return None


def _made_in_passing(case: Case, path: str) -> str | None:
    earlier = [each for each in case.neighbours.earlier() if each.packet.source == case.packet.source]
    if maker := next((each for each in earlier if not case.reading.shared and may_make_file(each, path)), None):
        return f"task {maker.packet.id} may make it without saying so"
    if case.tree.is_folder(posixpath.dirname(path)) and "/" in path:
        return None
    command = next(filter(None, map(scaffolder, (*earlier, case.reading))), None)
    return command and f"`{command}` may make it"


def _travels_with_plan(case: Case, path: str, written: str) -> bool:
    beside = posixpath.join(posixpath.dirname(case.packet.source), written)
    return (path.endswith(".md") and case.neighbours.travels_with(path)) or (
        not is_source(path) and case.neighbours.travels_with(beside)
    )
