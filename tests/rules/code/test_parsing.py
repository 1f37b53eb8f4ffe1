from predispatch import assess_packets
from predispatch.syntax import parse

SOURCE = "export class Gauge {}\nexport function read(): void {\n  const gauge = new Gauge();\n}\n"
PLAN = "### Task 1: Close it\n\n- Modify: `gauge.ts`\n\n```ts\ngauge.close();\n```\n"


def test_a_file_is_parsed_once_although_its_bodies_are_needed(repo, monkeypatch):
    monkeypatch.setenv("PREDISPATCH_CACHE", "off")
    repo.commit({"gauge.ts": SOURCE, "plan.md": PLAN})
    parsed, real = [], parse._parse
    monkeypatch.setattr(parse, "_parse", lambda text, dialect: parsed.append(text) or real(text, dialect))
    (assessment,) = assess_packets(repo.root / "plan.md", repo=repo.root).assessments
    assert [each.subject for each in assessment.rulings if each.status == "violated"] == ["close"]
    assert parsed.count(SOURCE) == 1
