"""The report for people, laid out like a compiler's."""

from collections import Counter
from collections.abc import Iterable, Iterator

from predispatch.assess.api import Report
from predispatch.assess.gate import Admission
from predispatch.assess.verdict import Assessment, Verdict
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.core.secrets import mask
from predispatch.core.text import clip, counted
from predispatch.report.findings import distinct_rulings, evidence_text
from predispatch.report.model import finding_lines, model_lines
from predispatch.report.styled import Line

_VERDICT_STYLES = {Verdict.READY: "bold green", Verdict.RECUT: "bold red", Verdict.REJECT: "bold magenta"}
_QUOTE_WIDTH = 110
# Past this many, unverifiable rulings that do not block are only counted, unless all are asked for.
_LISTED = 12


def report_lines(report: Report, *, verbose: bool = False) -> Iterator[Line]:
    rulings = distinct_rulings(report.assessments)
    for source, ruling in sorted(rulings, key=lambda pair: not pair[1].blocking):
        if ruling.blocking or ruling.status is Status.VIOLATED:
            yield from ruling_lines(source, ruling)
    for status in (Status.UNVERIFIABLE, Status.HELD) if verbose else (Status.UNVERIFIABLE,):
        yield from _brief([each for each in rulings if each[1].status is status and not each[1].blocking], verbose)
    yield from finding_lines(report.assessments)
    yield from _verdicts(report.assessments)
    yield from _summary(report, [ruling for _, ruling in rulings])


def ruling_lines(source: str, ruling: Ruling) -> Iterator[Line]:
    word, style = (
        ("error", "bold red")
        if ruling.blocking
        else ("waived", "bold blue")
        if ruling.waived
        else ("warning", "bold yellow")
    )
    margin = " " * len(str(ruling.line))
    status = "" if ruling.status is Status.VIOLATED else f", {ruling.status}"
    yield ((f"{word}[{ruling.rule}{status}]", style), ": ", (ruling.reason, "bold"))
    yield ((f"{margin}--> ", "blue"), f"{source}:{ruling.line}")
    quote, at = _window(" ".join(ruling.quote.split()), ruling.subject)
    yield ((f"{ruling.line} | ", "blue"), quote)
    if at >= 0:
        yield ((f"{margin} | ", "blue"), " " * at, ("^" * len(ruling.subject), style))
    notes = [("evidence", evidence_text(each)) for each in ruling.evidence]
    notes += [(label, text) for label, text in (("fix", ruling.fix), ("waived", ruling.waived)) if text]
    notes += (
        [("ruling", f"{ruling.id}, by a {ruling.by}" if ruling.by != "rule" else ruling.id)] if ruling.blocking else []
    )
    for label, text in notes:
        yield ((f"{margin} = ", "blue"), (f"{label}: ", "bold"), text.replace("\n", f"\n{margin}     "))
    yield ()


def _window(quote: str, subject: str) -> tuple[str, int]:
    """The part of a quote that shows the subject, and where the subject is in it."""
    at = quote.find(subject) if subject else -1
    if at + len(subject) >= _QUOTE_WIDTH and at > 30:
        quote, at = "…" + quote[at - 30 :], 31
    return clip(quote, max(_QUOTE_WIDTH, at + len(subject) + 2)), at


def _brief(rulings: list[tuple[str, Ruling]], verbose: bool) -> Iterator[Line]:
    for source, ruling in rulings if verbose else rulings[:_LISTED]:
        style = "green" if ruling.status is Status.HELD else "cyan"
        first = ruling.evidence[0] if ruling.evidence else None
        where = f" ({first.path}:{first.line})" if isinstance(first, Excerpt) else ""
        yield (
            f"{source}:{ruling.line}: ",
            (f"{ruling.status}[{ruling.rule}]", style),
            f": {ruling.reason}",
            (where, "dim"),
        )
        if ruling.fix:
            yield (("  fix: ", "bold"), ruling.fix)
    if len(rulings) > _LISTED and not verbose:
        yield ((f"… and {len(rulings) - _LISTED:,} more unverifiable. --verbose lists them.", "dim"),)
    if rulings:
        yield ()


def counts_text(rulings: Iterable[Ruling]) -> str:
    counts = Counter(ruling.status for ruling in rulings)
    return ", ".join(f"{counts[status]:,} {status}" for status in Status)


def _verdicts(assessments: list[Assessment]) -> Iterator[Line]:
    # The tasks of one plan are told apart by their ids alone.
    one_plan = len({each.packet.source for each in assessments}) == 1
    names = [f"#{each.packet.id}" if one_plan and "#" in each.packet.key else each.packet.key for each in assessments]
    width = max(map(len, names), default=0)
    for each, name in zip(assessments, names, strict=True):
        verdict = (f"{each.verdict:<6}", _VERDICT_STYLES[each.verdict])
        title = clip(mask(" ".join(each.packet.title.split())), 48) + (
            f" ({each.packet.source})" if each.packet.native else ""
        )
        yield (verdict, f"  {name:<{width}}  {counts_text(each.rulings)}  ", (title, "dim"))
        for waiver in each.unused_waivers:
            yield (("        unused waiver", "yellow"), f": {waiver.rule} on {waiver.subject} ({waiver.reason})")


def _summary(report: Report, rulings: list[Ruling]) -> Iterator[Line]:
    verdicts = Counter(each.verdict for each in report.assessments)
    tally = ", ".join(f"{verdicts[each]:,} {each}" for each in Verdict if verdicts[each])
    models = sorted({each.model for each in report.assessments if each.model})
    read_by = f"The prose was read by {', '.join(models)}." if models else "No model read the prose."
    if report.assessments:
        yield ()
    packets = counted(len(report.assessments), "packet") + (f": {tally}" if tally else "")
    yield ((f"{packets}. ", "bold"), f"Claims: {counts_text(rulings)}. {read_by}")
    yield from model_lines(report.usage, report.failures)
    if report.finished:
        yield (f"Skipped {counted(report.finished, 'finished task')}. --all includes them.",)
    if report.skipped:
        yield (f"Skipped {counted(len(report.skipped), 'file')} with no task: {', '.join(report.skipped)}",)
    if report.errors:
        yield ((f"{counted(len(report.errors), 'file')} could not be assessed.", "bold red"),)
    if report.pins:
        yield (f"Pinned {counted(len(report.pins), 'assessment')} under .predispatch/assessments/.",)


def refusal_lines(admission: Admission) -> Iterator[Line]:
    refusal = admission.refusal
    if refusal is None:
        return
    for ruling in refusal.rulings:
        yield from ruling_lines(admission.packet.source, ruling)
    yield (("refused", "bold red"), f" {admission.packet.key}: {refusal.reason} {refusal.remedy}")
