"""A packet's commands, each with the folder that it runs in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from predispatch.claims.bearings import Bearings
from predispatch.claims.commands.folders import LOST, Folder, Move, move
from predispatch.claims.commands.purpose import Purpose, purpose_of
from predispatch.claims.commands.scripts import Script, find_scripts
from predispatch.claims.reading import Reading
from predispatch.core.records import frozen
from predispatch.core.secrets import mask
from predispatch.core.text import clip
from predispatch.ground.footprint import unrecorded
from predispatch.ground.toolchain.documents import join
from predispatch.ground.view import Ground
from predispatch.syntax.shell import Command, Form, Statement, statements
from predispatch.syntax.shell_words import Arguments, is_literal, launched, program_name

_FOLDER_OPTIONS = ("--directory", "-C", "--dir", "--cwd")


@frozen(eq=False)
class Call:
    """One program that a command runs. `uv run pytest` makes two."""

    words: tuple[str, ...]
    line: int
    folder: Folder
    command: Command
    guarded: bool  # it may never run, or has a fallback
    move: Move | None = None
    launches: Arguments | None = None  # its own options, if it is a launcher
    launcher: "Call | None" = None

    @property
    def program(self) -> str:
        return program_name(self.words[0])


@frozen(eq=False)
class Step:
    """One line of shell."""

    script: Script
    statement: Statement
    folder: Folder  # where it starts
    calls: tuple[Call, ...]
    purpose: Purpose

    @property
    def line(self) -> int:
        return self.script.line + self.statement.line

    @cached_property
    def enters(self) -> bool:
        return any(each.move for each in self.calls)

    @cached_property
    def quote(self) -> str:
        sentence = self.script.sentence
        return sentence.quote if sentence else clip(mask(" ".join(self.statement.text[:2000].split())), 400)


def find_steps(reading: Reading) -> tuple[Step, ...]:
    with unrecorded():
        return reading.ground.memo(("steps", reading), lambda: tuple(_steps(reading)))


def _steps(reading: Reading) -> Iterator[Step]:
    scripts = list(find_scripts(reading))
    ground = reading.ground.with_changes(reading.changes) if scripts else reading.ground
    for script in scripts:
        yield from steps_of(script, ground, reading.bearings)


def steps_of(script: Script, ground: Ground, bearings: Bearings) -> Iterator[Step]:
    shell = _Shell(ground, bearings, script.line)
    if script.folder and ground.is_folder(told := join("", script.folder)):
        shell.here = Folder(told, entered=True)
    for statement in statements(script.text):
        start, shell.chained = shell.here, False
        calls = tuple(shell.calls(statement.commands, guarded=False))
        yield Step(script, statement, start, calls, purpose_of(script, statement))


@dataclass
class _Shell:
    ground: Ground
    bearings: Bearings
    line: int
    here: Folder = field(default_factory=Folder)
    previous: Folder = LOST
    chained: bool = False  # a `cd` of this line has surely led here

    def calls(self, commands: Sequence[Command], *, guarded: bool) -> Iterator[Call]:
        last_fallback = max((at for at, each in enumerate(commands) if _is_fallback(each)), default=-1)
        for at, command in enumerate(commands):
            unsure = guarded or at <= last_fallback
            self.chained = self.chained and command.joint != "&"  # what went before runs in a shell of its own
            shell = self if command.form is Form.GROUP else replace(self)
            yield from shell.calls(command.inner, guarded=unsure or command.form is Form.CONTROL)
            if command.words:
                yield from self._simple(command, unsure)

    def _fails(self, moved: Move) -> bool:
        """Whether a relative `cd` found its folder only by starting somewhere else."""
        relative = is_literal(moved.written) and moved.written[:1] not in ("/", "~", "-") and not moved.personal
        found = relative and bool(moved.to.path) and not moved.to.guessed
        return found and not self.ground.is_folder(join(self.here.path or "", moved.written))

    def _simple(self, command: Command, guarded: bool) -> Iterator[Call]:
        call = Call(command.words, self.line + command.line, self.here, command, guarded)
        if call.program in ("cd", "pushd", "popd"):
            written = "-" if call.program == "popd" else "".join(command.words[1:][-1:]) or "~"
            moved = move(self.ground, self.bearings, self.here, written)
            moved = replace(moved, to=self.previous) if written == "-" else moved
            if self.chained and command.joint in ("&&", ";") and self._fails(moved):
                moved = replace(moved, stranded=self.here.path)
            self.previous, self.here = self.here, moved.to
            self.chained = bool(moved.to.path) and not (
                guarded or moved.to.guessed or command.joint == "|" or written == "-"
            )
            yield replace(call, move=moved)
            return
        while inner := launched(call.words):
            folders = inner[0].values(*_FOLDER_OPTIONS)
            moved_to = move(self.ground, self.bearings, call.folder, folders[-1]) if folders else None
            call = replace(call, launches=inner[0], move=moved_to)
            yield call
            folder = LOST if inner[0].has("--filter", "-F", "--workspace", "-w", "-r") else call.folder
            call = Call(inner[1], call.line, moved_to.to if moved_to else folder, command, guarded, launcher=call)
        yield call


def _is_fallback(command: Command) -> bool:
    """`|| exit 1` only makes a failure louder."""
    return command.joint == "||" and not any(each.words[:1] == ("exit",) for each in (command, *command.inner))
