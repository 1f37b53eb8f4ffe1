"""Names that the prose puts in a module or a package: `store.load()`, `telemetry.New`."""

import posixpath
import sys

from predispatch.claims.file_names import is_test
from predispatch.claims.names.mentions import Named
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.names.use import Use
from predispatch.core.claim import Claim
from predispatch.core.ruling import Ruling, held, unverifiable
from predispatch.ground.evidence import absence, cite, presence
from predispatch.ground.footprint import unrecorded
from predispatch.ground.view import Ground
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.existence import held_in_file
from predispatch.rules.names.lines import is_comment
from predispatch.rules.names.owners import membership, types_called
from predispatch.rules.names.presumption import is_ticked
from predispatch.rules.names.promises import drifted, promised, too_early
from predispatch.rules.names.stated import not_there, path_said

_MOST_FILES = 200


def rule_on_module(case: Case, claim: Claim, named: Named) -> Ruling | None:
    """For the dotted name of a Python module in one of the repository's own packages."""
    ground, token = case.before, named.token
    *above, name = token.parts
    if not (token.quoted and above and token.text.islower()) or token.called or "::" in token.text:
        return None
    homes = [posixpath.dirname(each) for each in ground.named("/".join((*above, "__init__.py")))]
    files = [path for home in homes for path in (f"{home}/{name}.py", f"{home}/{name}/__init__.py")]
    if real := next(filter(ground.is_file, files), None):
        return held(claim, f"`{token.text}` is `{real}`.", presence(ground, real))
    if len(homes) != 1 or named.use not in (Use.EXISTING, Use.CHANGED) or case.after.exists(f"{homes[0]}/{name}"):
        return None
    # It may as well be an attribute of the package, a logger or a key of some settings.
    if any(map(case.after.exists, files)) or lookup.is_sighted(case, name) or promised(case, claim, name, named):
        return None
    modules = (f"{homes[0]}/{each}" for each in ground.children(homes[0]) if each.endswith(".py"))
    choices = {posixpath.basename(each)[:-3]: cite(ground, each) for each in modules if ground.origin(each)}
    return not_there(claim, name, f"`{homes[0]}` has no module `{name}`.", absence(files[0]), choices)


def rule_in_module(case: Case, claim: Claim, named: Named, holder: str) -> Ruling | None:
    """None if `holder` is no module of this repository, or may be something else."""
    ground, name = case.before, named.name
    exported = named.token.called or named.owner or (is_code_like(name) and name[0].isupper())
    files = _files_of(ground, holder) if exported and holder not in sys.stdlib_module_names else []
    if found := next(filter(None, (held_in_file(case, claim, name, path) for path in files)), None):
        return found
    if not files or len(files) > _MOST_FILES or not any(map(ground.origin, files)) or _is_a_value(case, named, holder):
        return None
    if found := promised(case, claim, name, named):
        return found
    place = posixpath.dirname(files[0]) if len(files) > 1 else files[0]
    reason, searched = f"`{place}` has no `{name}`.", lookup.not_found(name, place)
    sure = named.use in (Use.EXISTING, Use.CHANGED) or (
        named.use is Use.USED and (case.packet.native or _is_spelled_out(named, files[0]))
    )
    if not sure or drifted(case, name, *files):
        return unverifiable(claim, f"{reason} A value or a library may be called `{holder}` too.", searched)
    with unrecorded():
        choices = lookup.names_of(resolver(ground), [path for path in files if not is_test(path)][:12])
    blocking = case.packet.native or not is_ticked(named)
    early = too_early(case, claim, name, reason, searched, blocking=blocking)
    return early or not_there(claim, name, reason, searched, choices, blocking=blocking)


def _is_spelled_out(named: Named, path: str) -> bool:
    """Whether the name is given with a dotted Python module that leads to this very file or its folder."""
    module = named.owner.parts if named.owner else named.token.parts[:-1]
    return len(module) > 1 and path.endswith(".py") and f"/{'/'.join(module)}/" in f"/{path.removesuffix('.py')}/"


def _files_of(ground: Ground, module: str) -> list[str]:
    folders = (each for each in ground.named(module) if ground.is_folder(each))
    inside = [f"{folder}/{name}" for folder in folders for name in ground.children(folder)]
    single = [path for suffix in ("py", "rs") for path in ground.named(f"{module}.{suffix}")]
    return [path for path in (*single, *inside) if path.endswith((".go", ".py", ".rs"))][: _MOST_FILES + 1]


def _is_a_value(case: Case, named: Named, holder: str) -> bool:
    """Whether a variable or a library that shares the module's name has this member."""
    owners = [] if named.owner else types_called(case, holder, path_said(named))
    if owners and (named.name[0].islower() or membership(case, owners, named.name).found):
        return True
    return any(not is_comment(hit.excerpt) for hit in lookup.sightings(case, f"{holder}.{named.name}"))
