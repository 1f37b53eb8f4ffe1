"""Whether a task also works in another repository, whose paths it writes as it does this one's."""

import re

from predispatch.claims.locate import project_name
from predispatch.rules.case import Case


def other_repository(case: Case) -> str | None:
    own = project_name(case.tree)
    names = sorted(name for name in case.reading.bearings.checkouts if name != own and not case.tree.named(name))
    if not names:
        return None
    text = " ".join(text for block in case.reading.blocks for text in (block.text, *block.headings[:-1]))
    # The author's checkout of this repository may have any name. It shows by leading to paths that are here.
    return next((name for name in names if name in text and not _leads_here(case, name)), None)


def _leads_here(case: Case, name: str) -> bool:
    text = case.reading.bearings.text
    tails = re.findall(rf"/{re.escape(name)}/([\w.-]+/[\w./-]+)", text)
    only_one = len(case.reading.bearings.checkouts) == 1 and f"../{name}" not in text and f"/{name}" in text
    return only_one or any(map(case.tree.exists, tails))
