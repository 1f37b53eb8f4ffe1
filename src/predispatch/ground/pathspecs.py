"""Which paths a list of pathspecs picks. Of git's forms it knows a path, a folder, and a glob of `*` and `?`."""

import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import translate

from predispatch.ground.globs import is_glob


def picker(pathspecs: Sequence[str]) -> Callable[[str], bool]:
    """As in git, `*` crosses folders. The magic words known are `exclude`, or `!`, and `literal`."""
    specs = [_parts(each) for each in pathspecs]
    wanted = _any_of([each for each in specs if "exclude" not in each[0]] or [((), ".")])
    left_out = _any_of(each for each in specs if "exclude" in each[0])
    return lambda path: wanted(path) and not left_out(path)


def _parts(spec: str) -> tuple[Sequence[str], str]:
    if spec.startswith(":!"):
        return ("exclude",), spec[2:]
    if spec.startswith(":("):
        magic, _, rest = spec[2:].partition(")")
        return magic.split(","), rest
    return (), spec


def _any_of(specs: Iterable[tuple[Sequence[str], str]]) -> Callable[[str], bool]:
    endings, places, globs = [], [], []
    for magic, text in specs:
        if "literal" in magic or not is_glob(text):
            places.append("" if text in ("", ".") else text.rstrip("/") + "/")
        elif text[0] == "*" and not is_glob(text[1:]):
            endings.append(text[1:])
        else:
            globs.append(translate(text.replace("[", "[[]")))
    ends, starts, fits = tuple(endings), tuple(places), re.compile("|".join(globs)).match
    return lambda path: path.endswith(ends) or (path + "/").startswith(starts) or bool(globs and fits(path))
