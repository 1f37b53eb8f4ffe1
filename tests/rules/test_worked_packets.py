"""The false packets in `packets/` are recut for their own reason, and their repairs are ready."""

from predispatch import assess_packets
from tests.support.pages import told
from tests.support.repo import ROOT


def assessed(folder):
    report = assess_packets(ROOT / "packets" / folder, repo=ROOT)
    assert not report.errors
    return {each.packet.id: each for each in report.assessments}


def blocking(assessment):
    assert assessment.verdict == "recut"
    return [each for each in assessment.rulings if each.blocking]


def test_an_invariant_needs_two_fields_of_a_config_that_may_not_be_edited():
    found = blocking(assessed("ferry/false")["B01"])
    assert [(each.rule, each.subject) for each in found] == [
        ("invariant-satisfiable", "FerryConfig.max_retries"),
        ("invariant-satisfiable", "FerryConfig.backoff_seconds"),
    ]
    for ruling in found:
        assert ruling.evidence[0].excerpt == "class FerryConfig:"
        assert "prerequisite packet" in told(ruling)
        assert "widen the boundary" in told(ruling)


def test_a_prerequisite_repairs_the_invariant():
    assert {key: each.verdict for key, each in assessed("ferry/repaired").items()} == {"B00": "ready", "B01": "ready"}


def test_the_build_step_already_persists_two_calls_down():
    (ruling,) = blocking(assessed("logbook/false")["B02"])
    assert (ruling.rule, ruling.subject) == ("write-order", "build_summary")
    assert [each.excerpt.strip().partition("(")[0] for each in ruling.evidence] == [
        "remember",
        "_store",
        "path.write_text",
    ]


def test_a_pure_build_step_repairs_the_order():
    repaired = assessed("logbook/repaired")["B02"]
    assert repaired.verdict == "ready"
    assert [each.status for each in repaired.rulings if each.rule == "write-order"] == ["held"]
