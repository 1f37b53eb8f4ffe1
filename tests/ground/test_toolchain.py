import pytest

from predispatch.assess.assessor import Assessor
from predispatch.ground.toolchain.survey import manifests, suite_commands, suite_for

FILES = {
    "Makefile": "all:\ntest:\n\tpytest\n",
    "pyproject.toml": '[dependency-groups]\ndev = ["pytest"]\n',
    "uv.lock": "",
    "web/package.json": '{"scripts": {"test": "vitest"}}',
    "web/pnpm-lock.yaml": "",
    "web/node_modules/a/package.json": "{}",
    "core/Cargo.toml": '[workspace]\nmembers = ["a"]\n',
    "core/a/Cargo.toml": '[package]\nname = "a"\n',
    "tool/go.mod": "module example.org/tool\n",
    "broken/package.json": "{",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_commands_that_run_tests(repo, encoding):
    repo.commit({path: text.replace("\n", "\r\n").encode(encoding) for path, text in FILES.items()})
    with Assessor.open(repo.root) as assessor:
        ground = assessor.ground
        assert [(each.from_root, each.path, each.line) for each in suite_commands(ground)] == [
            ("make test", "Makefile", 2),
            ("uv run pytest", "pyproject.toml", 2),
            ("cd core && cargo test --workspace", "core/Cargo.toml", 1),
            ("cd tool && go test ./...", "tool/go.mod", 1),
            ("cd web && pnpm test", "web/package.json", 1),
        ]
        assert suite_for(ground, "core/a/src/lib.rs").folder == "core"
        assert "web/node_modules/a/package.json" not in [each.path for each in manifests(ground)]
