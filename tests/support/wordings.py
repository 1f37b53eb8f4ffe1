"""One small project, and many ways to say something about it."""

from predispatch import assess_packets
from tests.support.pages import outcome, told

PROJECT = {
    "app/__init__.py": "",
    "app/config.py": """
        from dataclasses import dataclass

        MAX_ROWS = 500
        TIMEOUT_MS = 30 * 1000
        ENCODING = "utf-8"


        @dataclass(frozen=True)
        class Settings:
            base_url: str
            page_size: int = 50


        settings = Settings("")
    """,
    "app/client.py": """
        from app.config import Settings


        def fetch_page(url: str, config: Settings, *, strict: bool = False) -> str:
            return url + config.base_url
    """,
    "app/store.py": """
        import json
        from pathlib import Path


        class Store:
            def load_rows(self):
                return []


        def persist(report):
            _put(Path("out.json"), json.dumps(report))


        def _put(path, text):
            path.write_text(text)
    """,
    "app/report.py": """
        from app.store import persist


        def assemble(rows):
            return {"rows": len(rows)}


        def build_report(rows, save=True):
            report = assemble(rows)
            if save:
                persist(report)
            return report


        def validate_report(report):
            return bool(report)


        def write_report(report):
            persist(report)
    """,
    "app/long.py": "import os\n" + "\n" * 38 + "def parse_row(text):\n" + "    text = text.strip()\n" * 39 + "\n" * 30,
    "scripts/level.gd": "extends Node\n\nconst MAX_LIVES = 3\n\nfunc spawn_enemy(kind):\n\tpass\n",
    "README.md": "# App\n",
}


def packet(body="", header="", edit="app/client.py", packet_id="A01"):
    files = f"## Files you may EDIT\n- `{edit}`\n\n## Files you may CREATE\n- `app/{packet_id.lower()}.py`\n"
    return f'+++\nid = "{packet_id}"\ngoal = "Improve the app"\n{header}\n+++\n{files}\n## Work\n{body}\n'


def invariant(text, more=""):
    return f"[[invariants]]\nassert = '''{text} '''\n{more}"


def rulings(repo, text, name="packets/A01.md"):
    repo.write({name: text.encode()})
    report = assess_packets(repo.root / name, repo=repo.root)
    assert not report.errors
    return [each for one in report.assessments for each in one.rulings]


def alarms(found):
    """What blocks or warns, as `outcome rule subject`."""
    return {f"{outcome(each)} {each.rule} {each.subject}" for each in found if outcome(each) in ("blocks", "warns")}


def listing(found):
    return "\n".join(f"{outcome(each)} {each.rule} {each.subject} | {told(each)}" for each in found)
