import pytest

from predispatch.core.claim import Claim, Intent
from predispatch.core.ruling import Excerpt, held, unverifiable, violated

CLAIM = Claim(subject="a.py", line=3, quote="Edit a.py")
EVIDENCE = Excerpt("a.py", 1, "pass")


@pytest.mark.parametrize("rule", [held, violated])
def test_a_ruling_cannot_be_made_without_evidence(rule):
    with pytest.raises(ValueError, match="needs evidence"):
        rule(CLAIM, "Because.")


def test_unverifiable_needs_a_reason():
    with pytest.raises(ValueError, match="needs a reason"):
        unverifiable(CLAIM, "")


def test_a_hedge_never_blocks_and_a_declared_claim_always_does():
    assert violated(CLAIM, "No.", EVIDENCE).blocking
    assert not violated(Claim(**{**vars(CLAIM), "intent": Intent.HEDGED}), "No.", EVIDENCE).blocking
    assert not unverifiable(CLAIM, "Unknown.").blocking
    assert unverifiable(Claim(**{**vars(CLAIM), "declared": True}), "Unknown.").blocking


def test_evidence_holds_no_secret():
    assert "hunter" not in Excerpt("deploy/.env", 1, "PASS=hunter").excerpt
    assert "ghp_" not in Excerpt("ci.py", 1, "token = 'ghp_" + "a1" * 18 + "'").excerpt
