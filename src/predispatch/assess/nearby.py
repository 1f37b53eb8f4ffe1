"""The documents of other plans that may come before one: those near it, and those that it names."""

import posixpath
import re
from collections.abc import Callable, Iterator
from itertools import islice

from predispatch.assess.shelf import Shelf
from predispatch.core.errors import InputError
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.packet.series import is_companion, is_later, natural

_MOST = 300
_ROOT = lazy(r"(?:^|/)(?:[\w.-]*plans|\.planning|specs|changes|stories)(?=/)")
# A project that changes its planning tool leaves the earlier work in the other's folder.
_USUAL_ROOTS = ("docs/plans", "specs", ".kiro/specs", "openspec/changes", ".planning")
_FOLLOWS = lazy(
    r"\b(?:parent|prerequisite|predecessor|depend(?:s|enc)|buil(?:ds|t|ding) (?:up)?on|follow(?:s|-?up)|continues"
    r"|requires|assumes|blocked by|(?:previous|prior|earlier) (?:plan|phase|part)|after\b)",
    re.I,
)
_PLANNING = lazy(r"plan|design|spec|rfc|proposal|task|phase", re.I)
_WORD = lazy(r"[\w./-]++")
_NOT_TOPIC = lazy(r"\d{4}-\d\d-\d\d|\b(?:design|spec|plan|impl|implementation|md)\b|[\W_]")
_TASKS = "tasks.md"
_BESIDE_TASKS = ("plan.md", "design.md", "proposal.md", "status.md", "summary.md")


@frozen
class Paper:
    path: str
    text: str
    plan: str  # the file with the tasks that it tells of: itself, or one beside it
    parent: bool  # the plan in hand says that it builds on this one

    @property
    def is_record(self) -> bool:
        """It tells what was built."""
        return self.path.lower().endswith(("summary.md", "status.md"))


def papers_near(shelf: Shelf, source: str, wanted: Callable[[str], bool] = bool) -> list[Paper]:
    """Without those of the plan's own work, which nothing else will do first, and those that are plainly later."""
    own = _plan_of(shelf, source)
    folder = posixpath.dirname(source)
    said = _text(shelf, source)
    parents = set(_parents(source, said))
    # An OpenSpec proposal or a Kiro design names another folder only to build on it.
    beside = (_text(shelf, f"{folder}/{name}") for name in ("proposal.md", "design.md") if own.endswith(f"/{_TASKS}"))
    named = {part for text in beside for word in _WORD.findall(text) for part in word.strip(".").split("/")}
    inside = own.removesuffix(_TASKS) if own.endswith(f"/{_TASKS}") else own
    papers = []
    for path in dict.fromkeys((*filter(wanted, sorted(parents)), *_kept_with(shelf, source, wanted))):
        plan = _plan_of(shelf, path)
        if plan.startswith(inside) or _topic(plan) == _topic(own) or not (text := _text(shelf, path)):
            continue
        parent = path in parents or ("-" in _name(plan) and _name(plan) in named)
        # A guide to the repository is read first too, but nobody carries it out.
        if not _ROOT.search(path) and not _PLANNING.search(path):
            continue
        if parent or is_later(source, path) or not _follows(path, text, own):
            papers.append(Paper(path, text, plan, parent))
    return papers


def _kept_with(shelf: Shelf, source: str, wanted: Callable[[str], bool]) -> list[str]:
    root = _ROOT.search(source)
    roots = dict.fromkeys((source[: root.end()], *_USUAL_ROOTS)) if root else {}
    paths = (
        path for each in roots for path in sorted(filter(wanted, shelf.candidates(each)), key=natural, reverse=True)
    )
    return list(islice((path for path in paths if not is_later(path, source) and _tells_of_tasks(shelf, path)), _MOST))


def _tells_of_tasks(shelf: Shelf, path: str) -> bool:
    if ".planning/" in path:
        return path.endswith(("PLAN.md", "SUMMARY.md"))
    name = posixpath.basename(path)
    return name.lower() in _BESIDE_TASKS if _plan_of(shelf, path) != path else not is_companion(name)


def _plan_of(shelf: Shelf, path: str) -> str:
    if path.endswith("SUMMARY.md") and ".planning/" in path:
        return path.removesuffix("SUMMARY.md") + "PLAN.md"
    tasks = posixpath.join(posixpath.dirname(path), _TASKS)
    return tasks if "/" in tasks and not tasks.endswith(f"plans/{_TASKS}") and _text(shelf, tasks) else path


def _parents(source: str, text: str) -> Iterator[str]:
    """The documents that it names in a line, or under a label, such as "Builds on"."""
    label = ""
    for line in text.split("\n"):
        if line.startswith("#") or (line.strip() and not line.lstrip().startswith(("- ", "* "))):
            label = line if line.startswith("#") or line.rstrip("* ").endswith(":") else ""
        if ".md" in line and (_FOLLOWS.search(line.partition(".md")[0]) or _FOLLOWS.search(label)):
            for name in (word.rstrip(".") for word in _WORD.findall(line)):
                paths = map(posixpath.normpath, (name, posixpath.join(posixpath.dirname(source), name)))
                yield from (each for each in paths if each.endswith(".md") and not each.startswith(("/", "../")))


def _follows(path: str, text: str, plan: str) -> bool:
    return _name(plan) in text and plan in _parents(path, text)


def _name(plan: str) -> str:
    return posixpath.basename(plan.removesuffix(f"/{_TASKS}"))


def _topic(plan: str) -> str:
    """What a plan's name shares with that of its own design."""
    return _NOT_TOPIC.sub("", _name(plan)) or plan


def _text(shelf: Shelf, path: str) -> str:
    try:
        return shelf.source(path).text
    except InputError:
        return ""
