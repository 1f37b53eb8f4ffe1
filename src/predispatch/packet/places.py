"""Where each tool keeps its plans."""

from predispatch.core.patterns import lazy
from predispatch.packet.bmad import in_stories, is_story_name
from predispatch.packet.series import is_companion

# Those of the folders below that are at a repository's root, and that people may keep out of git.
FOLDERS = (
    "packets",
    "plans",
    "docs/plans",
    "docs/superpowers/plans",
    "docs/stories",
    "specs",
    "openspec/changes",
    "backlog/tasks",
    "_bmad-output",
    ".beads",
    ".claude/plans",
    ".kiro/specs",
    ".planning",
    ".taskmaster/tasks",
)

_PLACES = lazy(
    r"(?:packets|plans|\.claude/plans)/.*\.md|tasks/[A-Z]\d\d[a-z]?-[^/]*\.md"
    r"|(?:[^/]++/){0,3}(?:"
    r"docs/(?:superpowers/)?plans/.*\.md"
    r"|(?:specs|openspec/changes)/[^/]++/(?i:tasks)\.md"
    r"|\.planning/(?:phases|quick)/(?:.*PLAN|[^/]++/plans/[^/]*)\.md"
    r"|\.taskmaster/tasks/tasks\.json|\.beads/issues\.jsonl|\.?backlog/tasks/[^/]*\.md)"
)
_PUT_AWAY = lazy(r"/(?:archived?|done|completed?|supplied|templates?|fixtures|node_modules)/")


def in_usual_place(path: str) -> bool:
    """Whether a path is where a tool keeps work that is still to do."""
    if path[-3:].lower() == ".md":
        path = path[:-3] + ".md"
    if not path.endswith((".md", ".json", ".jsonl")) or _PUT_AWAY.search(f"/{path}"):
        return False
    if in_stories(path):
        return is_story_name(path)
    name = path.rpartition("/")[2]
    # A task or a packet may well have a name that ends in "report" or "index".
    has_papers = "plans/" in path or name.lower() == "readme.md"
    return _PLACES.fullmatch(path) is not None and not (has_papers and is_companion(name))
