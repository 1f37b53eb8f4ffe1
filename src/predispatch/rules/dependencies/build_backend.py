"""The ruling on a `build-backend` that a plan writes into `pyproject.toml`."""

from collections.abc import Iterator

from predispatch.core.change import Role
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Edit, Excerpt, Ruling, held, violated
from predispatch.rules.case import Case

_SETTING = lazy(r"""\s*+build-backend\s*+=\s*+["']([\w.]++)""")
# The backends that each build tool has, the usual one first.
_BACKENDS = {
    "setuptools": ("setuptools.build_meta",),
    "hatchling": ("hatchling.build", "hatchling.ouroboros"),
    "flit_core": ("flit_core.buildapi",),
    "poetry": ("poetry.core.masonry.api", "poetry.masonry.api"),
    "pdm": ("pdm.backend", "pdm.pep517.api"),
    "scikit_build_core": ("scikit_build_core.build", "scikit_build_core.setuptools.build_meta"),
}


def rule_backends(case: Case) -> Iterator[Ruling]:
    for snippet in (each for each in case.reading.snippets if each.role is Role.NEW and "build-backend" in each.text):
        for at, line in enumerate(snippet.text.split("\n"), snippet.line):
            found = _SETTING.match(line)
            if found is None or (tool := found[1].partition(".")[0]) not in _BACKENDS:
                continue
            claim, usual = Claim(subject=found[1], line=at, quote=line.strip()), _BACKENDS[tool][0]
            evidence = Excerpt(snippet.source, at, line)
            if found[1] in _BACKENDS[tool]:
                yield held(claim, f"`{found[1]}` is a build backend of {tool}.", evidence)
            else:
                reason = f"{tool} has no build backend `{found[1]}`, so the project could not be installed."
                yield violated(claim, reason, evidence, fix=f"Write `{usual}`.", edits=(Edit(at, found[1], usual),))
