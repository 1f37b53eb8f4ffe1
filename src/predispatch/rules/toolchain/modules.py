"""The ruling on `python -m MODULE`."""

import posixpath

from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.evidence import absence, presence
from predispatch.resolve.python.modules import find_module, folder_of
from predispatch.resolve.values import Foreign, Missing, Module, options_of
from predispatch.rules.paths.missing import missing
from predispatch.rules.toolchain.plan_text import before_and_own, speaking_of
from predispatch.rules.toolchain.sites import Site


def rule_module(site: Site, name: str, folder: str) -> Ruling | None:
    case, claim = site.case, site.claim(name)
    found = find_module(case.after, name, posixpath.join(folder, "__main__.py"))
    firm = site.step.purpose.ordered and not site.call.guarded and not case.reading.shared
    if isinstance(found, Missing):
        return missing(case, claim, found.path, [], firm)
    module = next((each for each in options_of(found) if isinstance(each, Module)), None)
    if module is None:
        if isinstance(found, Foreign) and not site.stated:
            return None
        return unverifiable(claim, f"`{name}` is not surely a module of this repository.")
    package = folder_of(module)
    main = module.path if package is None else f"{package}/__main__.py"
    if case.after.is_file(main):
        return held(claim, f"`python -m {name}` runs `{main}`.", presence(case.after, main))
    if speaking_of(before_and_own(case), "__main__.py"):
        return unverifiable(claim, f"`{main}` is not there, but the plan speaks of a `__main__.py`.")
    return violated(
        claim,
        f"`{name}` is a package with no `__main__.py`, so `python -m {name}` cannot run it.",
        presence(case.after, module.path),
        absence(main),
        fix=f"Run the module that has its entry point, or have this task create `{main}`.",
        blocking=firm,
    )
