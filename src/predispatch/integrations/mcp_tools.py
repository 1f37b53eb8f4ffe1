"""What an agent may ask over MCP. Nothing here waives, pins, queues or runs anything.

Each public method is a tool, and its docstring is what the agent reads.
"""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from predispatch.assess.api import Report, assess_packets
from predispatch.assess.assessor import Assessor, Options
from predispatch.core.errors import InputError
from predispatch.core.near import did_you_mean
from predispatch.ground.git import open_repository
from predispatch.report import explain, tool_errors
from predispatch.report.json_output import report_json
from predispatch.resolve.describe import describe
from predispatch.triage.files import settings_around
from predispatch.triage.tool_errors.categories import category_names
from predispatch.triage.tool_errors.scan import Scan

Answer = dict[str, Any]
At = Annotated[str | None, Field(description="A commit to read instead of the work tree.")]
Held = Annotated[bool, Field(description="List the claims that hold, too. They are always counted.")]


class Tools:
    """Each call opens the repository afresh, so that it sees what the agent has just changed."""

    def __init__(self, repo: str, db: str | None) -> None:
        self._repo = repo
        self._db = db

    def assess_draft(
        self,
        text: Annotated[str, Field(description="The whole plan or task, as markdown.")],
        at: At = None,
        include_held: Held = False,
    ) -> Answer:
        """Check a draft plan or task against the repository before you hand it over.

        Each claim about a path, name, call, command or data file is ruled held, violated or unverifiable, with
        evidence. Mend every ruling that has `blocking`, and call again until `ready` is true.
        """
        report = assess_packets("-", repo=self._repo, options=Options(at=at), stdin=text.encode(errors="replace"))
        return _assessed(report, include_held)

    def assess(
        self,
        targets: Annotated[
            list[str], Field(description="Files or folders from the repository's root. `#ID` picks one task.")
        ],
        at: At = None,
        include_held: Held = False,
    ) -> Answer:
        """Check saved plans or packets against the repository. With no targets, those changed on this branch."""
        if any(each.partition("#")[0] == "-" for each in targets):
            raise InputError("`-` is not a file. Pass the text to assess_draft.")
        return _assessed(assess_packets(*targets, repo=self._repo, options=Options(at=at)), include_held)

    def ground(
        self,
        target: Annotated[
            str, Field(description="A path, a definition's name or a SQL table. Empty for the whole repository.")
        ] = "",
        at: At = None,
    ) -> Answer:
        """Get measured facts to plan from: the layout and test commands, a file's definitions, a function's
        signature, a type's members, or a data file's columns."""
        with Assessor.open(self._repo, Options(at=at)) as assessor:
            return {"schema": 1, **describe(assessor.ground, target)}

    def queue(
        self, packet: Annotated[str | None, Field(description="One id, to see its failed attempts' output.")] = None
    ) -> Answer:
        """List the queue: each packet's state, attempts and prerequisites, and why it is not running."""
        from predispatch.queue.api import Queue
        from predispatch.report.queue import listing_json

        with Queue(self._repo, db=self._db) as queue:
            listing = listing_json(queue.list())
        ids = [each["id"] for each in listing["packets"]]
        if packet is not None and packet not in ids:
            raise InputError(f"`{packet}` is not in the queue.{did_you_mean(packet, ids)}")
        listing["packets"] = [each for each in listing["packets"] if packet in (None, each["id"])]
        for failure in (one for each in listing["packets"] for one in each["failures"] if packet is None):
            del failure["output"]
        return listing

    def tool_errors(
        self,
        transcripts: Annotated[
            list[str] | None,
            Field(description="Claude Code or Codex transcripts, or folders. Default: Claude Code's for this project."),
        ] = None,
        category: Annotated[str | None, Field(description="Only this category.")] = None,
        tool: Annotated[str | None, Field(description="Only this tool's errors.")] = None,
        containing: Annotated[str, Field(description="Only errors whose excerpt holds this text.")] = "",
        context: Annotated[int, Field(ge=0, le=20, description="Calls to show before and after each error.")] = 0,
        offset: Annotated[int, Field(ge=0)] = 0,
        limit: Annotated[int, Field(ge=0, le=200)] = 20,
    ) -> Answer:
        """Query the errors that tools returned in agents' transcripts: counts by category with advice, and a page of
        the errors with the calls around each."""
        settings = settings_around(Path(self._repo))
        names = category_names(settings)
        if category is not None and category not in names:
            raise InputError(f"unknown category `{category}`. Known: {', '.join(names)}")
        paths = [str(Path(self._repo) / Path(each).expanduser()) for each in transcripts or [self._own_transcripts()]]
        scan, page, matched = Scan(paths, context=context, settings=settings), [], 0
        for error in scan:
            fits = category in (None, error.category) and tool in (None, error.tool)
            if fits and containing.casefold() in error.excerpt.casefold():
                page += [tool_errors.error_json(error)] if offset <= matched < offset + limit else []
                matched += 1
        totals = tool_errors.totals_json(scan.totals, [category] if category else [])
        chains = totals["chains"]
        totals["chains"] = chains[:limit] if isinstance(chains, list) else chains
        return {"schema": 1, "errors": page, "matched": matched, **totals}

    def explain(self, rule: Annotated[str, Field(description="The `rule` of a ruling.")]) -> Answer:
        """Say what a rule checks, with an example that fires and one that passes."""
        return dict(vars(explain.explain(rule)))

    def _own_transcripts(self) -> str:
        with open_repository(self._repo) as repository:
            return f"~/.claude/projects/{re.sub('[^A-Za-z0-9]', '-', str(repository.folder))}"


def _assessed(report: Report, include_held: bool) -> Answer:
    if report.errors and not report.assessments:
        raise report.errors[0]
    document = report_json(report)
    for each in document["assessments"]:
        each["rulings"] = [one for one in each["rulings"] if include_held or one["status"] != "held"]
    return {"ready": report.ready, **document}
