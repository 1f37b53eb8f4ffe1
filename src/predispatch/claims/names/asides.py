"""Places where a word that looks like a name claims nothing about the tree."""

from predispatch.claims.names.mentions import Named
from predispatch.core.patterns import lazy

_COMMIT_MESSAGE = lazy(
    r"""(?i:^\W{0,8}(?:suggested )?commit(?: message| msg)?[*_ ]{0,4}:[*_ ]{0,4}["“']|\bgit commit -\w{0,3}m )"""
    r"""|(?:["“']|\b(?i:commit|message)[*_]{0,2}:[*_ ]{1,4})"""
    r"(?:feat|fix|chore|refactor|test|docs|perf|build|ci|style)(?:\([\w./, -]{1,40}\))?!?: "
)


def in_commit_message(named: Named) -> bool:
    return _COMMIT_MESSAGE.search(named.sentence.text[: named.token.start][:300]) is not None


def is_label(named: Named) -> bool:
    """As in "macOS: `path`", where the word may as well be a platform or a product."""
    token = named.token
    bare = not (token.quoted or token.called or "_" in token.text)
    return bare and not any(map(str.isalpha, named.before)) and named.after.startswith(":")
