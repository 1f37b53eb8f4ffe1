import pytest

from predispatch.backtest.credit import is_about
from predispatch.backtest.manifest import Defect
from predispatch.core.claim import Claim
from predispatch.core.ruling import Excerpt, violated

RULING = violated(
    Claim(subject="level", line=9, quote="level"), "There is none.", Excerpt("tide.rs", 1, "struct Tide;")
)


@pytest.mark.parametrize(
    ("token", "line", "credited"),
    [
        ("level", 3, True),
        ("level()", 3, True),
        ("Tide.level", 9, True),
        ("Tide::level()", 9, True),
        ("make level", 9, True),
        ("Tide::level", 3, False),
        ("sea_level", 9, False),
        ("level.height", 9, False),
    ],
)
def test_the_last_part_of_a_token_counts_on_the_labelled_line_alone(token, line, credited):
    assert is_about(RULING, Defect(token=token, kind="field", line=line)) is credited
