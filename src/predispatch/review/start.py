"""Starting the review."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from predispatch.assess.assessor import Options
from predispatch.ground.git import open_repository
from predispatch.report.progress import progress
from predispatch.review.app import Review
from predispatch.review.desk import Desk

# Shorter than Python's own, so that assessing in the background gives way to each key at once.
SWITCH_SECONDS = 0.001


@contextmanager
def open_review(repo: str, targets: Sequence[str], options: Options, db: str | None = None) -> Iterator[Review]:
    with open_repository(repo) as repository, closing(Desk(repository, targets, options, db)) as desk:
        with progress("Reading"):
            desk.load()
        # A file that is broken can be mended in the review. A mistyped name cannot.
        if desk.items and not any(each.chosen or (repository.folder / each.source).is_file() for each in desk.items):
            raise desk.items[0].error or AssertionError("an item has a packet or an error")
        yield Review(desk)


def start(repo: str, targets: Sequence[str], options: Options, db: str | None) -> int:
    """Gives the exit status."""
    with open_review(repo, targets, options, db) as review:
        sys.setswitchinterval(SWITCH_SECONDS)
        review.run()
        return 3 if review.return_code else 0
