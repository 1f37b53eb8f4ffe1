"""Rules on paths, cited lines, quoted text and commits."""

from predispatch.rules.paths import citation_lines, commit_exists, path_absent, path_exists, path_is_new, quoted_text

RULES = (
    path_exists.RULE,
    path_is_new.RULE,
    path_absent.RULE,
    citation_lines.RULE,
    quoted_text.RULE,
    commit_exists.RULE,
)
