"""The script, target, package, module, extra or group that a command names is there when the task is done."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from predispatch.claims.commands.kinds import RunnableClaim
from predispatch.claims.commands.operands import operands_of
from predispatch.claims.commands.targets import Target, targets_of
from predispatch.core.claim import Claim
from predispatch.core.errors import OutOfReach
from predispatch.core.near import nearest
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.evidence import absence, cite
from predispatch.ground.toolchain import node
from predispatch.ground.toolchain.documents import Entry, Listing, join
from predispatch.rules.case import Case, Rule
from predispatch.rules.order import needs_first
from predispatch.rules.toolchain.additions import added_by
from predispatch.rules.toolchain.catalogues import CATALOGUES, Catalogue
from predispatch.rules.toolchain.modules import rule_module
from predispatch.rules.toolchain.plan_text import afterwards, before_and_own, speaking_of, text_of, who_adds
from predispatch.rules.toolchain.sites import Site, rule_on, stated_sites
from predispatch.syntax.shell_words import is_literal

_SCAFFOLDS = lazy(r"\b(?:npm|pnpm|yarn|bun|cargo|uv|poetry) (?:init|create|new)\b|\bnpx create-|\bscaffold")


def check(case: Case) -> Iterator[Ruling]:
    yield from rule_on(case, lambda site: (_judge(site, each) for each in targets_of(site.call)))
    for claim in case.declared(RunnableClaim):
        if not any(map(_names_something, stated_sites(case, claim))):
            yield unverifiable(claim, "This command names no folder, file, script or target that can be looked up.")


def _names_something(site: Site) -> bool:
    call = site.call
    return call.folder.path is not None and bool(call.move or targets_of(call) or operands_of(call))


def _judge(site: Site, target: Target) -> Ruling | None:
    start = site.call.folder.path
    if start is None or not all(map(is_literal, filter(None, (target.folder, target.file)))):
        return None
    folder = join(start, target.folder)
    if folder.startswith(("/", "..")):
        return None
    if target.sort == "module":
        return rule_module(site, target.name, folder)
    catalogue, claim = CATALOGUES[target.sort], site.claim(_subject(site, target))
    homes = catalogue.homes(site.case.after, target, folder)
    if homes is None:
        return None  # the package is what is wrong, and has its own ruling
    listings = [_listing(site.case, catalogue, path) for path in homes]
    if entry := next(filter(None, (_entry(each, target) for each in listings)), None):
        if target.sort == "workspace" and (misnamed := _named_by_folder(site, claim, target.name, entry)):
            return misnamed
        reason = f"`{entry.path}` has the {catalogue.noun} `{target.name}`."
        return held(claim, reason, cite(site.case.after, entry.path, entry.line))
    homes += (path for each in listings for path in each.sources)
    if added := added_by(before_and_own(site.case), catalogue.addition(target, homes)):
        reason = f"The {catalogue.noun} `{target.name}` is not there yet, but {who_adds(site.case, added[0])} adds it."
        return held(claim, reason, added[1])
    if doubt := _doubt(site, catalogue, target, listings, homes):
        return unverifiable(claim, f"The {catalogue.noun} `{target.name}` was not found, but {doubt}.")
    return _elsewhere(site, claim, catalogue, target, homes) or _missing(site, claim, catalogue, target, listings)


def _named_by_folder(site: Site, claim: Claim, written: str, entry: Entry) -> Ruling | None:
    """Only npm takes a package's folder for its name."""
    ground, program = site.case.after, site.call.program
    if program not in ("pnpm", "yarn") or ground.changes(entry.path):
        return None
    names = node.packages(ground)
    name = next((each for each, path in names.items() if path == entry.path), None)
    if name is None or any(written in (each, each.rpartition("/")[2]) for each in names):
        return None
    return violated(
        claim,
        f"{program} picks a package by its name, and the one in `{written}/` is called `{name}`.",
        cite(ground, entry.path, entry.line),
        fix=f"Write `{name}`.",
        blocking=False,
    )


def _subject(site: Site, target: Target) -> str:
    """A script's name alone, such as `dev`, would say too little."""
    whole = f"{site.call.program} run {target.name}"
    return whole if target.sort == "script" and whole in site.call.command.text else target.name


def _listing(case: Case, catalogue: Catalogue, path: str) -> Listing:
    try:
        return catalogue.listing(case.after, path)
    except OutOfReach as reason:
        shown = case.after.origin(path) is None and any(each.snippets for each in case.after.changes(path))
        return Listing(Entry(path), doubts=[] if shown else [str(reason)])


def _entry(listing: Listing, target: Target) -> Entry | None:
    name = target.name
    if target.sort in ("extra", "group"):
        name = next((each for each in listing.entries if each.replace("_", "-") == name.replace("_", "-")), name)
    fitting = (entry for pattern, entry in listing.patterns.items() if fnmatchcase(name, pattern))
    return listing.entries.get(name) or next(fitting, None)


def _doubt(site: Site, catalogue: Catalogue, target: Target, listings: list[Listing], homes: list[str]) -> str | None:
    case = site.case
    if target.sort in ("crate", "workspace"):
        # A planned manifest says nothing of a package that is not named like its folder.
        last = target.name.rpartition("/")[2]
        listings = [each for each in listings if last.endswith(posixpath.basename(posixpath.dirname(each.home.path)))]
        if target.sort == "crate" and case.tree.search(f'name = "{target.name}"', "*Cargo.lock"):
            return "it is a dependency"
    if doubts := [doubt for each in listings for doubt in each.doubts]:
        return doubts[0]
    if target.binary:
        return "it may be an installed program"
    if target.sort == "make" and ("." in target.name or "/" in target.name or case.after.glob(f"{target.name}.*")):
        return "make has built-in rules for files"
    if target.sort == "task" and not case.packet.native and _includes(case, target.name, listings):
        return "the plan speaks of including a Taskfile under that name"
    readings = before_and_own(case)
    if not any(map(case.tree.is_file, homes)) and any(_SCAFFOLDS.search(text_of(each)) for each in readings):
        return "the plan scaffolds a project"
    if not homes and not case.packet.native and any(speaking_of(readings, f"── {name}") for name in catalogue.files):
        return "the plan lays out a manifest that is still to be made"
    for change in (each for path in homes for each in case.after.changes(path) if not each.snippets):
        if re.search(rf"\b{catalogue.noun}s\b", change.quote, re.I):
            return f"the plan changes the {catalogue.noun}s of `{change.path}` without naming them"
    return None


def _includes(case: Case, name: str, listings: list[Listing]) -> bool:
    """Whether a task's namespace is new, and a design says in passing that it is to be included."""
    space, within, _ = name.partition(":")
    if not within or any(each.startswith(f"{space}:") for listing in listings for each in listing.entries):
        return False
    return re.search(rf"\bincludes\b\W[\w\s,{{`]{{0,60}}\b{re.escape(space)}\b", case.reading.bearings.text) is not None


def _elsewhere(site: Site, claim: Claim, catalogue: Catalogue, target: Target, homes: list[str]) -> Ruling | None:
    """Another package of the repository has it."""
    case = site.case
    listings = [_listing(case, catalogue, path) for path in catalogue.everywhere(case.after) if path not in homes]
    having = [(posixpath.dirname(each.home.path), found) for each in listings if (found := _entry(each, target))]
    placed = site.placed or bool(target.package or target.folder or target.file)
    if not having:
        unread = next((each for each in listings if each.doubts and case.after.changes(each.home.path)), None)
        reason = f"The {catalogue.noun} `{target.name}` was not found, but the plan may put it in another package."
        return unverifiable(claim, reason) if unread and not placed else None
    meant = [each for each in having if not each[0] or case.reading.bearings.names(each[0])]
    folder, entry = (meant or having)[0]
    where, evidence = f"`{folder}/`" if folder else "the root", cite(case.after, entry.path, entry.line)
    if meant and not (placed or site.directed):
        return held(claim, f"The {catalogue.noun} `{target.name}` is in {where}, where the plan works.", evidence)
    reason = f"The {catalogue.noun} `{target.name}` is in `{entry.path}`, which is not where this command looks."
    fix = f"Run it in {where}."
    if entry.path in homes and ":" in target.name:  # another Taskfile includes this one, under a namespace
        own = target.name.partition(":")[2]
        reason = f"`{entry.path}` calls the {catalogue.noun} `{own}`. It is `{target.name}` only in {where}."
        fix = f"Write `{own}`, or run it in {where}."
    return violated(claim, reason, evidence, fix=fix, blocking=placed and not site.call.guarded)


def _missing(site: Site, claim: Claim, catalogue: Catalogue, target: Target, listings: list[Listing]) -> Ruling:
    case, name = site.case, target.name
    blocking = not site.call.guarded and not case.reading.shared and site.step.purpose.ordered
    # A plan whose tool has no manifest here at all is usually a design for what is still to be set up.
    blocking = blocking and (site.placed or bool(catalogue.everywhere(case.after)))
    if later := added_by(afterwards(case), catalogue.addition(target, [])):
        fix, edits = needs_first(case, later[0].packet.key)
        reason = f"Only {who_adds(case, later[0])} adds the {catalogue.noun} `{name}`, and nothing puts that first."
        return violated(claim, reason, later[1], fix=fix, edits=edits, blocking=blocking)
    entries = {key: entry for each in listings for key, entry in each.entries.items() if not key.startswith(".")}
    near = nearest(name, entries, cutoff=55, limit=3)
    real = [each.home for each in listings if case.after.origin(each.home.path)]
    places = [*(entries[each] for each in near[:1]), *real[:1]]
    owner = f"`{listings[0].home.path}` has no" if len(listings) == 1 else "No manifest here has the"
    clear = len(nearest(name, entries, cutoff=85, limit=2)) == 1
    return violated(
        claim,
        f"{owner} {catalogue.noun} `{name}`, and no task adds it.",
        *(cite(case.after, each.path, each.line) for each in dict.fromkeys(places)),
        *([] if places else [absence(f"*{catalogue.files[0]}")]),
        fix=f"The nearest: {', '.join(f'`{each}`' for each in near)}." if near else "Add a step that declares it.",
        edits=site.respelled(f" {name}", f" {near[0]}") if clear else (),
        blocking=blocking,
    )


RULE = Rule(
    "command-target",
    "The script, target, package, module, extra or group that a command names is there when the task is done.",
    check,
    (RunnableClaim,),
)
