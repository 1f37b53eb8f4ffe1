from datetime import UTC, datetime

import pytest

from predispatch.triage.resets import find_reset

NOW = datetime(2026, 3, 4, 12, tzinfo=UTC)  # a Wednesday


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("usage limit reached|1772640000", "03-04 16:00:00"),
        ('"resets_at":1772640000000', "03-04 16:00:00"),
        ("resets 3pm", "03-04 15:00:00"),
        ("resets 12:50am", "03-05 00:50:00"),
        ("will reset at 9am (America/New_York).", "03-04 14:00:00"),
        ("resets 1:30am (Asia/Dhaka)", "03-04 19:30:00"),
        ("try again at 5:00 PM PST", "03-05 01:00:00"),
        ("resets at 18:00 UTC+2", "03-04 16:00:00"),
        ("resets Mon 12:00am", "03-09 00:00:00"),
        ("resets Wednesday at 9am", "03-11 09:00:00"),
        ("resets tomorrow at noon", "03-05 12:00:00"),
        ("resets May 5 at 9pm (America/New_York)", "05-06 01:00:00"),
        ("resets Apr 2, 5pm", "04-02 17:00:00"),
        ("try again at Mar 23rd, 2026 9:01 PM.", "03-23 21:01:00"),
        ("try again at 10 de jul. de 2026, 11:52.", "07-10 11:52:00"),
        ("regain access on 2026-04-01 at 00:00 UTC.", "04-01 00:00:00"),
        ("resets at 2026-03-04T20:00:00+05:30", "03-04 14:30:00"),
        ("Try again in 1 day, 2 hours and 3 minutes.", "03-05 14:03:00"),
        ("will reset after 4h28m20s.", "03-04 16:28:20"),
        ("Please try again in 21.509s.", "03-04 12:00:21"),
        ("try again in 37ms", "03-04 12:00:00"),
        ("retry-after: 30", "03-04 12:00:30"),
        ('"retryDelay": "34s"', "03-04 12:00:34"),
    ],
)
def test_a_reset_is_read(message, expected):
    assert f"{find_reset(message, NOW).at:%m-%d %H:%M:%S}" == expected


def test_january_seen_from_december_is_next_year():
    assert find_reset("resets Jan 2", datetime(2026, 12, 30, tzinfo=UTC)).at == datetime(2027, 1, 2, tzinfo=UTC)


@pytest.mark.parametrize("message", ["Try again later.", "Retrying in 32 seconds", "try again in a moment"])
def test_no_reset_is_made_up(message):
    assert find_reset(message, NOW) is None


@pytest.mark.parametrize("words", ["3pm (Mars/Olympus)", "Feb 31", "99:99", "999999999 weeks"])
def test_an_impossible_time_keeps_its_words(words):
    reset = find_reset(f"resets {words}", NOW)
    assert (reset.text, reset.at) == (words, None)
