"""A name that is imported from one of Node's own modules is there. A newer Node may add one, so it only warns."""

from predispatch.core.near import did_you_mean
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.resolve.typescript import node
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Import
from predispatch.syntax.languages import pathspecs


def rule_standard_name(site: Site, imported: Import) -> Ruling | None:
    module, name = imported.module.removeprefix("node:"), imported.name or ""
    if not node.lacks(module, name) or site.garbled(imported.line, name):
        return None
    if any(module in each.excerpt for each in site.case.tree.search(name, *pathspecs("typescript"), word=True)):
        return None  # the project knows better
    claim, fix = site.claim(name, imported.line), did_you_mean(name, sorted(node.EXPORTS[module]))
    evidence = Excerpt(site.snippet.source, claim.line, claim.quote)
    reason = f"Node's `{module}` exports no `{name}`."
    return violated(claim, reason, evidence, fix=fix or "Import it from the module that has it.", blocking=False)
