"""The TOML or YAML at the top of a markdown file."""

from typing import Any

from predispatch.core.errors import InputError
from predispatch.core.limits import FRONT_MATTER_LINES
from predispatch.core.nesting import check_yaml
from predispatch.core.records import frozen
from predispatch.core.validate import key_line, parse_toml
from predispatch.packet.model import Source

TOML, YAML = "+++", "---"


@frozen
class FrontMatter:
    fence: str
    first: int  # the line of the opening fence
    end: int  # the line of the closing one, which is also the index of the body's first line
    text: str  # the file up to there, so that its line numbers hold

    def line_of(self, key: str | int, after: int = 0) -> int:
        return key_line(self.text, key, after) or max(after, self.first)


def find_front_matter(source: Source) -> FrontMatter | None:
    lines = source.lines
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    fence = lines[first].strip() if lines else ""
    if fence not in (TOML, YAML):
        return None
    end = next((index for index in range(first + 1, len(lines)) if lines[index].rstrip() == fence), None)
    if end is None and (fence == TOML or key_line("\n".join(lines[first + 1 : first + 2]), "id")):
        raise InputError(f"the front matter has no closing `{fence}` line", source.path, first + 1)
    if end is None:
        return None
    front = FrontMatter(fence, first + 1, end + 1, "\n".join(lines[:end]))
    # A file may also just begin with a horizontal rule.
    opening = next((line for line in lines[first + 1 : end] if line.strip() and not line.startswith("#")), "")
    return front if fence == TOML or (opening[:1].isalpha() and ":" in opening) else None


def parse_front_matter(front: FrontMatter, source: Source) -> dict[str, Any]:
    """YAML scalars all stay strings: `id: 010` is not eight, and a commit such as `1234e56` is not a number."""
    if front.end - front.first > FRONT_MATTER_LINES:
        message = f"the front matter has more than {FRONT_MATTER_LINES:,} lines, the limit for a packet"
        raise InputError(message, source.path, front.first)
    text = "\n".join(source.lines[front.first : front.end - 1])
    if front.fence == TOML:
        return parse_toml(text, source.path, front.first + 1)
    import yaml

    try:
        check_yaml(text)
        data = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise InputError(f"invalid YAML: {problem}", source.path, front.first + 1 + getattr(mark, "line", 0)) from None
    if not isinstance(data, dict):
        raise InputError("the front matter should be a table of keys", source.path, front.first)
    return data
