"""What well-known programs are for."""

from collections.abc import Sequence

from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.syntax.shell_words import arguments, program_name

PACKAGE_MANAGERS = words("npm pnpm yarn bun")
TASK_RUNNERS = words("make just task")
JS_TEST_RUNNERS = words("vitest jest mocha playwright ava tap")
INTERPRETERS = words("python node tsx ts-node bash sh zsh ruby deno")
CHECKERS = JS_TEST_RUNNERS | words(
    "pytest py.test tox nox ruff mypy pyright flake8 pylint black isort tsc vue-tsc eslint prettier biome shellcheck "
    "golangci-lint staticcheck gofmt rspec rubocop phpunit bats actionlint"
)
INSPECTORS = words("grep egrep rg test ls cat head tail wc diff cmp jq find stat")
BUILTINS = words("cd pushd popd echo printf true false : test [ export set unset source . exit read pwd type command")
_BUILDERS = words("cargo go swift dotnet mvn gradle ./gradlew ./mvnw mix xcodebuild flutter dart zig")
_OTHERS = words(
    "cd uv uvx poetry pdm pipenv hatch pip pip3 npx bunx git gh docker docker-compose curl mkdir chmod export source "
    "env timeout bundle alembic uvicorn sed awk cp mv rm touch turbo"
)
KNOWN = PACKAGE_MANAGERS | TASK_RUNNERS | INTERPRETERS | CHECKERS | INSPECTORS | _BUILDERS | _OTHERS

_CHECK_WORD = lazy(r"(?<![a-z])(?:tests?|lint|check|typecheck|tsc|build|vet|clippy|nextest|verify|ci|qa|e2e)\b")
_CHECK_SCRIPT = lazy(r"(?<![a-z])(?:tests?|check|verify|validate|lint)(?![a-z])[^/]*$")
_ENDLESS = lazy(r"(?<![a-z])(?:dev|start|serve|server|runserver|watch|preview|ui|headed|debug|storybook|up)\b")
_OUTWARD = lazy(r"(?<![a-z])(?:deploy|publish|release|push|install|uninstall|clean|migrate|fix|format)\b")
_NEVER = words(
    "gh curl wget http ssh scp rsync open xdg-open code vim nano less more watch top kill pkill killall sudo rm mv cp "
    "mkdir touch chmod ln docker docker-compose kubectl helm terraform aws gcloud az fly vercel brew apt apt-get pip "
    "pip3 pipx uvicorn gunicorn flask streamlit jupyter nodemon psql redis-cli systemctl launchctl read claude codex"
)
_GIT_READS = words("diff grep ls-files check-ignore")
_NOT_CHECKS = words("add install i remove init new create get publish link update upgrade lock mod generate")


def is_check(given: Sequence[str]) -> bool:
    """Whether a command tests, lints or builds."""
    program, operands = program_name(given[0]), arguments(given[1:]).operands
    if program in PACKAGE_MANAGERS | TASK_RUNNERS | _BUILDERS:
        return _CHECK_WORD.search(" ".join(operands[:4])) is not None and operands[0] not in (*_NOT_CHECKS, "ci")
    if program in INTERPRETERS:
        module = given[2] if len(given) > 2 and given[1] == "-m" else ""
        script = operands[0] if operands and " " not in operands[0] else ""
        return module in CHECKERS | {"unittest"} or "--test" in given or bool(_CHECK_SCRIPT.search(script))
    return program in CHECKERS or ("/" in program and _CHECK_SCRIPT.search(program) is not None)


def is_unattended(given: Sequence[str]) -> bool:
    """Whether a command ends by itself, needs no person or service, and is not there to change things."""
    program, read = program_name(given[0]), arguments(given[1:])
    first = "".join(read.operands[:1])
    if program in _NEVER or read.has("--watch", "--watchAll", "--ui", "--headed", "--reload", "--fix", "--write"):
        return False
    if program == "git":
        return first in _GIT_READS
    if program in PACKAGE_MANAGERS | TASK_RUNNERS:
        named = " ".join(each for each in read.operands[:4] if "/" not in each and "." not in each)
        changes = _OUTWARD.search(named) and "check" not in named
        return first not in _NOT_CHECKS and not changes and not _ENDLESS.search(named)
    if program in ("black", "isort") or (program, first) in (("ruff", "format"), ("cargo", "fmt"), ("go", "fmt")):
        return any(each in given for each in ("--check", "--check-only", "--diff"))
    if program in _BUILDERS | {"uv", "poetry", "pdm"}:
        return first not in _NOT_CHECKS and (first != "run" or read.has("--help") or "--help" in read.rest)
    if program == "python" and read.has("-m"):
        return first not in _NEVER | {"http.server", "venv"}
    if program in INSPECTORS:
        return not (program == "tail" and read.has("-f")) and not read.has("-delete")
    return not (program == "sed" and read.has("-i")) and not any(map(_ENDLESS.fullmatch, read.operands[:2]))
