import re
import textwrap
from pathlib import Path

import pytest

from predispatch.triage.classify import classify
from predispatch.triage.signs import SIGNS

BLOCKS = Path(__file__).with_name("wordings.txt").read_text("utf-8").strip().split("\n\n")[1:]
WORDINGS = {
    name.strip("[]"): [line.replace("⏎", "\n") for line in lines]
    for name, *lines in (block.split("\n") for block in BLOCKS)
}
SHOWN = [(name, text) for name, texts in WORDINGS.items() for text in texts if not text.startswith("! ")]
MISSED = [text[2:] for texts in WORDINGS.values() for text in texts if text.startswith("! ")]
KINDS = {sign.id: sign.kind for sign in SIGNS}


@pytest.mark.parametrize(("sign", "text"), SHOWN)
def test_a_message_shows_its_sign(sign, text):
    attempt = classify(text)
    assert (attempt.sign, attempt.kind) == (sign, KINDS[sign])


@pytest.mark.parametrize("text", MISSED)
def test_a_near_miss_is_unknown(text):
    attempt = classify(text)
    assert (attempt.sign, attempt.kind) == (None, "unknown")


@pytest.mark.parametrize("sign", SIGNS, ids=lambda sign: sign.id)
def test_every_pattern_has_a_message_and_every_sign_a_near_miss(sign):
    texts = [" ".join(text.split()) for name, text in SHOWN if name == sign.id]
    assert [each for each in sign.patterns if not any(re.search(each, text, re.I) for text in texts)] == []
    assert any(text.startswith("! ") for text in WORDINGS[sign.id])


def test_no_message_counts_when_a_failing_test_prints_it():
    log = "--- Captured stdout call ---\n{}\nFAILED tests/test_a.py::test_b - assert 1 == 2\n1 failed in 0.1s"
    assert [text for _, text in SHOWN if classify(log.format(text)).kind != "unknown"] == []


@pytest.mark.parametrize("width", [40, 72])
def test_wrapping_a_message_keeps_its_class(width):
    wrapped = {textwrap.fill(text, width, subsequent_indent="    "): name for name, text in SHOWN if "\n" not in text}
    assert [text for text, name in wrapped.items() if classify(text).kind != KINDS[name]] == []


@pytest.mark.parametrize("sign", [sign for sign in SIGNS if sign.codes], ids=lambda sign: sign.id)
def test_every_code_counts_far_from_the_end_but_not_as_talk(sign):
    for code in sign.codes:
        assert classify(f'{{"error": {{"code": "{code}"}}}}\n' + "copying a file\n" * 50).kind == sign.kind
        assert classify(f"the list now has {code} in it").kind == "unknown"
