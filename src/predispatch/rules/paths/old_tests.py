"""Whether a task that names a missing test file means to work in tests that are there already."""

from predispatch.claims import cues
from predispatch.claims.file_names import is_test
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.sentences import plain
from predispatch.core.patterns import lazy
from predispatch.rules.case import Case

_LISTED = lazy(r"\W*+tests?(?: files?)? ?: (?:(?:add to|extend|update) )?(?:the )?existing (?:[\w-]+ ){0,3}files?\W*")
_UPDATES = lazy(r"\W*+(?:\w+ ?: )?(?:update|adapt|adjust|migrate|fix) (?:the |all )?(?:existing )?(?:\w+ )?tests\b")
_WRITES = lazy(r"\b(?:add|writ|creat|cover|verif|test that)|\bnew (?:\w+ )?(?:tests?|files?|cases?)\b")


def has_only_old_tests(case: Case, mention: Mention) -> bool:
    """Its list of files says "Test: existing test files", or all that its section orders is to update tests."""
    reading, block = case.reading, mention.sentence.block
    if reading.shared or mention.path not in reading.changed_paths:
        return False
    section = [each for each in reading.sentences if each.block.headings[:1] == block.headings[:1]]
    said = [cues.unnumbered(plain(each.masked[:300])) for each in section]
    if any(map(_LISTED.fullmatch, said)):
        # If one of the files is there, the words may be about that one.
        return not any(is_test(each.path) and case.before.is_file(each.path) for each in files_in(reading.mentions))
    shown = any(each.path == mention.path for each in reading.snippets)
    return any(map(_UPDATES.match, said)) and not shown and not any(map(_WRITES.search, said))
