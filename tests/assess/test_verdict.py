from hypothesis import given
from hypothesis import strategies as st

from predispatch import Excerpt, Ruling, Status, Verdict, Waiver, derive_verdict
from predispatch.assess.verdict import Policy, settle


@st.composite
def rulings(draw):
    status = draw(st.sampled_from(Status))
    return Ruling(
        rule=draw(st.sampled_from(["path-exists", "quoted-text", "requires-cycle", "already-landed"])),
        status=status,
        blocking=status is not Status.HELD and draw(st.booleans()),
        line=draw(st.integers(1, 9)),
        subject=draw(st.sampled_from("abc")),
        quote="",
        reason="Because.",
        evidence=(Excerpt("a.py", 1, ""),),
    )


@given(st.lists(rulings()))
def test_ready_means_that_nothing_blocks(some):
    assert (derive_verdict(some) is Verdict.READY) == (not any(each.blocking for each in some))


@given(st.lists(rulings()), st.lists(rulings()))
def test_more_rulings_never_improve_a_verdict_and_order_does_not_count(some, more):
    worst = max(derive_verdict(some), derive_verdict(more), key=list(Verdict).index)
    assert derive_verdict(some + more) is derive_verdict(more + some) is worst


@given(st.lists(rulings()))
def test_strict_passes_only_what_holds(some):
    ready = derive_verdict(settle(some, Policy(strict=True), ())) is Verdict.READY
    assert ready == all(each.status is Status.HELD for each in some)


@given(st.lists(rulings()))
def test_waiving_everything_passes_and_changes_no_status(some):
    waivers = [Waiver(each.rule, each.subject, each.quote, each.status, "Known.") for each in some]
    settled = settle(some, Policy(strict=True), waivers)
    assert derive_verdict(settled) is Verdict.READY
    assert sorted(each.status for each in settled) == sorted(each.status for each in some)
