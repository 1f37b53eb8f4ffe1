"""The crates that Rust code names in a path, as in `chrono::Utc::now()`, and so needs with no `use`."""

from collections.abc import Iterator

from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.resolve import sources
from predispatch.rules.code.site import Site
from predispatch.rules.dependencies import declarations
from predispatch.rules.dependencies.ecosystems import ECOSYSTEMS
from predispatch.rules.toolchain.plan_text import before_and_own, speaking_of
from predispatch.syntax.expressions import Import, Member, Name

# The head of a path may as well be a module, so it is taken for a crate only if it is known as one.
_WELL_KNOWN = words(
    "anyhow base64 bincode chrono dirs futures itertools rand regex reqwest serde_json serde_yaml tempfile tokio "
    "tracing tracing_subscriber ulid uuid walkdir"
)
_DECLARATION = lazy(r"\buse [\w\s:{},*]{1,2000}+;|\bmod \w++ ?[;{]")
_BOUND = lazy(r"\b(\w++)(?=\s*+[,;{}]|::\{\s*+self\b)")


def crates_in_paths(site: Site) -> Iterator[Import]:
    heads: dict[str, Name] = {}
    for use in site.unit.facts.uses:
        if isinstance(use, Member) and use.static and isinstance(use.owner, Name) and use.owner.name.islower():
            heads.setdefault(use.owner.name, use.owner)
    for name, head in heads.items():
        if ECOSYSTEMS["rust"].package(name) and _is_known(site, name) and not _may_be_a_module(site, name):
            yield Import(name, None, head.line, head.scope)


def _is_known(site: Site, name: str) -> bool:
    case, system = site.case, ECOSYSTEMS["rust"]
    return name in _WELL_KNOWN or bool(declarations.declaration(case, system, name, system.everywhere(case.after)))


def _may_be_a_module(site: Site, name: str) -> bool:
    """Whether any code declares a module of that name or imports one, as `use tokio::time;` does."""
    case = site.case
    texts = [each.text for reading in speaking_of(before_and_own(case), name) for each in reading.snippets]
    texts += (
        sources.text_of(case.tree, path) for path in {each.path for each in case.tree.search(name, "*.rs", word=True)}
    )
    declared = (found[0] for text in texts for found in _DECLARATION.finditer(text))
    return any(name in _BOUND.findall(each) for each in declared)
