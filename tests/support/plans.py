"""A small plan in each format. A first task creates `src/limits.py`, and a second edits it and `src/ap.py`."""

import json
from textwrap import dedent

from predispatch.assess.files import MemoryFiles
from predispatch.assess.shelf import Shelf

CREATE = "Create `src/limits.py` for the café"
UPDATE = "Update `src/limits.py` and `src/ap.py`"

_TASK_MASTER = {
    "master": {
        "tasks": [
            {"id": 1, "title": "Add limits", "details": CREATE, "status": "pending", "dependencies": None},
            {
                "id": "2",
                "title": "Use limits",
                "description": None,
                "details": f"Some background.\n\nMore of it.\n\n{UPDATE}",
                "status": "pending",
                "dependencies": [1],
                "subtasks": [],
            },
        ]
    }
}
_BEADS = [
    {"id": "app-1", "title": "Add limits", "description": CREATE, "status": "open"},
    {
        "id": "app-2",
        "title": "Use limits",
        "description": f"Some background.\n\n{UPDATE}",
        "status": "open",
        "dependencies": [{"issue_id": "app-2", "depends_on_id": "app-1", "type": "blocks"}],
    },
]


def jsonl(*issues):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in issues)


def gsd(action, header="wave: 1\ndepends_on: []\n"):
    task = f'<task type="auto">\n  <name>Task 1: Do it</name>\n  <action>{action}</action>\n</task>'
    return f"---\nphase: 01-limits\n{header}---\n\n<objective>Go on.</objective>\n\n<tasks>\n{task}\n</tasks>\n"


def backlog(number, text, more="dependencies: []\n"):
    header = f"id: TASK-{number}\ntitle: 'Limits: part {number}'\nstatus: To Do\nassignee: []\n{more}"
    return f"---\n{header}---\n\n## Description\n\n{text}\n\n## Acceptance Criteria\n- [ ] #1 It works\n"


def story(number, text):
    return f"# Story {number}: Limits\n\nStatus: ready-for-dev\n\n## Tasks\n\n- [ ] {text}\n\n## Dev Notes\n\nNone.\n"


SAMPLES = {
    "superpowers": {
        "docs/plans/limits.md": f"# Limits\n\n### Task 1: Add\n\n- [ ] {CREATE}\n\n### Task 2: Use\n\n- [ ] {UPDATE}\n"
    },
    "spec-kit": {
        "specs/001-limits/tasks.md": f"# Tasks\n\n## Phase 1\n\n- [ ] T001 {CREATE}\n- [ ] T002 [P] [US1] {UPDATE}\n"
    },
    "kiro": {
        ".kiro/specs/limits/tasks.md": f"# Plan\n\n- [ ] 1. Limits\n  - [ ] 1.1 Add\n    - {CREATE}\n"
        f"    - _Requirements: 1.2_\n  - [ ] 1.2 Use\n    - {UPDATE}\n"
    },
    "openspec": {"openspec/changes/add-limits/tasks.md": f"## 1. Limits\n- [ ] 1.1 {CREATE}\n- [ ] 1.2 {UPDATE}\n"},
    "gsd": {
        ".planning/phases/01-limits/01-01-PLAN.md": gsd(CREATE),
        ".planning/phases/01-limits/01-02-PLAN.md": gsd(UPDATE, 'wave: 2\ndepends_on: ["01-01"]\n'),
    },
    "task-master": {".taskmaster/tasks/tasks.json": json.dumps(_TASK_MASTER, indent=2, ensure_ascii=False) + "\n"},
    "beads": {".beads/issues.jsonl": jsonl(*_BEADS)},
    "backlog": {
        "backlog/tasks/task-1 - Add limits.md": backlog(1, CREATE),
        "backlog/tasks/task-2 - Use limits.md": backlog(2, UPDATE, "dependencies:\n  - task-1\n"),
    },
    "bmad": {"docs/stories/1.9.story.md": story("1.9", CREATE), "docs/stories/1.10.story.md": story("1.10", UPDATE)},
    "markdown": {
        "docs/plans/2026-01-05-add.md": f"# Add\n\n{CREATE}.\n",
        "docs/plans/2026-01-06-use.md": f"# Use\n\n{UPDATE}.\n",
    },
}


def shelf_of(files, unit="task"):
    data = {path: dedent(each).lstrip("\n").encode() if isinstance(each, str) else each for path, each in files.items()}
    return Shelf(MemoryFiles(data), unit)


def packets_of(files, unit="task"):
    shelf = shelf_of(files, unit)
    return [packet for path in files for packet in shelf.plan(path).packets]


def read(path, text, unit="task", **others):
    """The packets of one file, by id."""
    return {packet.id: packet for packet in shelf_of({path: text, **others}, unit).plan(path).packets}


def waits_for(packet):
    return [key.rpartition("#")[2].rpartition("/")[2] for key in packet.needs]
