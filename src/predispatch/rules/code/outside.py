"""Modules that are not in the tree, and that something other than a task's own files may supply."""

import posixpath
import re

from predispatch.claims.hints import scaffolder
from predispatch.claims.reading import Reading
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.resolve.sources import text_of
from predispatch.rules.code.site import Site

_GENERATES = lazy(r"\b(?:generate|codegen|protoc|typegen|gen[ :]types|openapi-\w+|sqlc|mockgen|mockery)\b")
_GENERATED = lazy(r"(?:^|[/._])(?:generated|gen|pb|proto|mocks|sqlc)(?:$|[/._])")
# What a kit of components writes, whichever of them it is asked for.
_OF_A_KIT = lazy(r"/ui/|/hooks/use-(?:toast|mobile)|/lib/utils")
_RUNS_A_MAKER = lazy(
    r"\b(?:dlx|npx|bunx|uvx|pipx run|(?:npm|pnpm) exec) (?:-[\w-]{1,20} ){0,3}(?P<tool>[\w@/.-]{1,80}+)"
    r" (?:add|generate|gen|g|init|new|create)\b(?P<parts>[^\n`;&|]{0,300}+)"
)
_PLACEHOLDER = lazy(
    r"(?:^|/)(?:path/to/|(?:your|another|some)[-_]|(?:foo|xxx)(?:$|[-_./])"
    r"|my[-_](?:new|custom|tool|module|component|plugin|feature|service|package|file|class)(?:$|[-_./]))"
)
_MANIFESTS = ("pyproject.toml", "requirements.txt", "setup.py", "setup.cfg", "Pipfile")


def maker_of(site: Site, path: str) -> Excerpt | None:
    """A task that runs a tool which may write this module. Such a tool writes more files than it is told of."""
    for reading in site.readings:
        if command := _command_for(site, reading, path):
            return command
        tool = scaffolder(reading) or ""
        if tool.startswith("shadcn"):
            writes = bool(_OF_A_KIT.search(f"/{path}"))
        else:
            writes = bool(tool) and not site.case.tree.is_folder(posixpath.dirname(path))
        if writes or (_GENERATED.search(path) and _GENERATES.search(reading.packet.text)):
            return Excerpt(reading.packet.source, reading.packet.line, reading.packet.title)
    return None


def _command_for(site: Site, reading: Reading, path: str) -> Excerpt | None:
    source = reading.packet.source
    texts = (
        *((each.line, each.text) for each in reading.sentences),
        *((each.line, each.text) for each in reading.snippets),
    )
    for line, text in texts:
        for command in _RUNS_A_MAKER.finditer(text):
            if _may_write(site, command, path):
                return Excerpt(source, line + text.count("\n", 0, command.start()), command[0])
    return None


def _may_write(site: Site, command: re.Match[str], path: str) -> bool:
    """The command names the module, or the tool is named as its folder, or that folder is not there yet."""
    named = {_letters(each) for each in re.split(r"[\s/@=]", f"{command['tool']} {command['parts']}")}
    folder, name = posixpath.split(path)
    mine = {_letters(name.partition(".")[0]), _letters(posixpath.basename(folder))} - {""}
    return bool(named & mine) or (bool(folder) and not site.case.tree.is_folder(folder))


def _letters(name: str) -> str:
    return re.sub(r"[-_]", "", name.partition(".")[0]).lower()


def is_placeholder(path: str) -> bool:
    """A how-to imports `./your-tool`, for the reader to put a name in its place."""
    return _PLACEHOLDER.search(path) is not None


def is_library(site: Site, name: str) -> bool:
    """Whether a Python package of this name is required, installed by the plan, or imported already."""
    ground, word = site.code.ground, re.escape(name).replace("_", "[-_]")
    required = re.compile(
        rf"(?<![\w./-]){word}(?:\[[\w, -]{{1,80}}\])? ?[<>~=]=|^[ \t]*+\"?{word}(?:\",?$|$| = [\"{{])"
        rf"|\b(?:pip3? install|(?:uv|poetry|pdm) add) [^\n]{{0,200}}(?<![\w./-]){word}(?![\w./-])",
        re.I | re.M,
    )
    manifests = (text_of(ground, path) for each in _MANIFESTS for path in ground.named(each))
    if any(map(required.search, (*(each.packet.text for each in site.readings), *manifests))):
        return True
    starts = (f"import {name} ", f"import {name}.", f"from {name} import", f"from {name}.")
    return any(f"{hit.excerpt} ".startswith(starts) for hit in ground.search(name, "*.py", word=True))
