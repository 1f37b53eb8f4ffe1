"""Code and its settings give the same rulings however they were saved."""

import pytest

from predispatch import assess_packets

FILES = {
    "tsconfig.json": '{\n  "compilerOptions": {"paths": {"@/*": ["src/*"]}}\n}\n',
    "src/marée.ts": "// Marées\nexport class Gauge {\n  read() {}\n}\n",
    "go.mod": "module example.org/tides\n",
    "store/store.go": "// Marées\npackage store\n\nfunc Open() {}\n",
    "tides.py": "# Marées\ndef load(): ...\n",
}
PLAN = """
    ### Task 1: Use them

    ```ts
    import { Gauge } from "@/marée";
    new Gauge().read(1);
    ```

    ```go
    import "example.org/tides/store"
    var _ = store.Open(1)
    ```

    ```python
    from tides import load
    load(1)
    ```
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_encoding_and_the_line_ends_change_nothing(repo, encoding, newline):
    saved = {path: text.replace("\n", newline).encode(encoding) for path, text in FILES.items()}
    repo.commit({**saved, "plan.md": PLAN})
    (assessment,) = assess_packets(repo.root / "plan.md", repo=repo.root).assessments
    found = [(each.subject, each.evidence[0].line) for each in assessment.rulings if each.blocking]
    assert found == [("read", 3), ("Open", 4), ("load", 2)]


@pytest.mark.parametrize(("name", "status"), [("Open", "unverifiable"), ("Shut", "violated")])
def test_a_go_file_that_does_not_parse_may_define_the_words_that_it_holds(repo, name, status):
    damaged = "package store\n\nfunc Open(n string) error { return nil }\n".replace(" ", "\N{NO-BREAK SPACE}")
    plan = f'### Task 1: Use it\n\n```go\nimport "example.org/tides/store"\nvar _ = store.{name}("a")\n```\n'
    repo.commit({"go.mod": FILES["go.mod"], "store/store.go": damaged, "plan.md": plan})
    (assessment,) = assess_packets(repo.root / "plan.md", repo=repo.root).assessments
    assert [each.status for each in assessment.rulings if each.subject == name] == [status]
