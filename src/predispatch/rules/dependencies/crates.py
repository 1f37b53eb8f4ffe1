"""The crates that Rust code names in a path, as in `chrono::Utc::now()`, and so needs with no `use`."""

import re
from collections.abc import Iterator

from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.ground.toolchain import cargo
from predispatch.ground.view import Ground
from predispatch.resolve import sources
from predispatch.rules.case import Case
from predispatch.rules.code.site import Site
from predispatch.rules.dependencies import declarations
from predispatch.rules.dependencies.ecosystems import ECOSYSTEMS
from predispatch.rules.toolchain.plan_text import before_and_own, speaking_of
from predispatch.syntax.expressions import Import

# The head of a path may as well be a module, so it is taken for a crate only if it is known as one.
_WELL_KNOWN = words(
    "anyhow async_trait base64 bincode chrono dirs futures itertools rand regex reqwest "
    "serde serde_json serde_yaml tempfile thiserror tokio tracing tracing_subscriber ulid uuid walkdir"
)
_DECLARATION = lazy(r"\buse [\w\s:{},*]++;?|\bmod \w++ ?[;{]")
_NOT_PATHS = lazy(rf"""//[^\n]*+|/\*(?:[^*]|\*(?!/))*+|'"'|"(?:[^"\\]|\\.)*+"?|{_DECLARATION.pattern}""", re.S)
_HEAD = lazy(r"(?<![\w:.$])([a-z][a-z\d_]*+)::(?!<)")
_BOUND = lazy(r"\b(\w++)(?=\s*+[,;{}]|::\{\s*+self\b)")


def crates_in_paths(site: Site) -> Iterator[Import]:
    # Paths stand in types, attributes and macros too, of which the facts say little, so this reads the text.
    code = _NOT_PATHS.sub(lambda found: "\n" * found[0].count("\n"), site.snippet.text)
    heads: dict[str, int] = {}
    for at, line in enumerate(code.split("\n"), 1):
        for name in _HEAD.findall(line):
            heads.setdefault(name, at)
    for name, at in heads.items():
        if (
            ECOSYSTEMS["rust"].package(name)
            and is_known_crate(site.case, name)
            and not may_be_a_module(site.case, name)
        ):
            yield Import(name, None, at)


def siblings(ground: Ground) -> dict[str, str]:
    """The manifest of each crate of the repository, by the name that code calls it."""
    return {name.replace("-", "_"): path for name, path in cargo.packages(ground).items()}


def is_known_crate(case: Case, name: str) -> bool:
    system = ECOSYSTEMS["rust"]
    if name in _WELL_KNOWN or name in siblings(case.after):
        return True
    return declarations.declaration(case, system, name, system.everywhere(case.after)) is not None


def may_be_a_module(case: Case, name: str) -> bool:
    """Whether any code declares a module of that name or imports one, as `use tokio::time;` does."""
    texts = [each.text for reading in speaking_of(before_and_own(case), name) for each in reading.snippets]
    texts += (
        sources.text_of(case.tree, path) for path in {each.path for each in case.tree.search(name, "*.rs", word=True)}
    )
    declared = (found[0] for text in texts for found in _DECLARATION.finditer(text) if found[0][-1] in ";{")
    return any(name in _BOUND.findall(each) for each in declared if name in each)
