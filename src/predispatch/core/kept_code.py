"""Keeps what Python would compile anew on every start, a fifth of a run: patterns, and the methods of dataclasses.

Those in our source are compiled when the package is built. Those made up during a run go to the cache.
"""

import dataclasses
import marshal
import sys
import zlib
from array import array
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from predispatch.core import records
from predispatch.core.cache import keep, recall
from predispatch.core.forks import carried_back

Programs = dict[tuple[object, int], bytes]

BUILT = Path(__file__).with_name("kept_code.bin")
_KEY = ("code",)
_MOST_PROGRAMS = 1_500
_PYTHON = -1  # in place of a pattern's flags


class KeptCode:
    """`re` has no public way to keep a pattern. So this stands between its compiler and its engine, notes the
    arguments that pass, and hands the engine the same ones next time. They hold for one version of Python only.
    """

    def __init__(self, compiler: Any, built: Path = BUILT) -> None:
        self._compile, self._engine = compiler.compile, compiler._sre
        self._version = repr((sys.implementation.name, sys.hexversion, self._engine.MAGIC, sys.byteorder)).encode()
        self._built = self._read(built)
        self._programs: Programs = recall(_KEY, {})
        self._passed: tuple[Any, ...] = ()
        self._recalled = len(self._programs)
        carried_back.append(self._programs)
        compiler.compile, compiler._sre = self._compile_once, self
        for module in (dataclasses, records):
            vars(module)["exec"] = self._execute

    def __getattr__(self, name: str) -> Any:
        return getattr(self._engine, name)

    def compile(self, *arguments: Any) -> Any:
        """Called in the engine's place."""
        compiled = self._engine.compile(*arguments)
        self._passed = compiled, arguments
        return compiled

    def save(self) -> None:
        if len(self._programs) > self._recalled:
            programs = dict(self._programs)
            keep(_KEY, dict(islice(programs.items(), max(0, len(programs) - _MOST_PROGRAMS), None)))

    def write(self, built: Path) -> None:
        data = marshal.dumps(self._programs)
        built.write_bytes(self._seal(data) + b"\n" + data)

    def _read(self, built: Path) -> Programs:
        with suppress(OSError), built.open("rb") as stream:
            seal, data = stream.readline(), stream.read()
            if seal == self._seal(data) + b"\n":
                return dict(marshal.loads(data))
        return {}

    def _seal(self, data: bytes) -> bytes:
        return b"%s %d" % (self._version, zlib.crc32(data))

    def _kept(self, key: tuple[object, int]) -> bytes | None:
        if program := self._programs.pop(key, None):  # in one step, since another thread may want the same
            self._programs[key] = program  # now the last to be dropped
        return program or self._built.get(key)

    def _execute(self, text: str, *scopes: Any) -> None:
        key = text, _PYTHON
        if not (program := self._kept(key)):
            program = self._programs[key] = _packed(compile(text, "<string>", "exec"))
        exec(_unpacked(program), *scopes)

    def _compile_once(self, text: object, flags: int = 0) -> Any:
        key = text, int(flags)
        if program := self._kept(key):
            all_flags, code, *groups = _unpacked(program)
            return self._engine.compile(text, all_flags, array("I", code).tolist(), *groups)
        compiled = self._compile(text, flags)
        made, arguments = self._passed or (None, ())
        if made is compiled and type(text) is str:  # another thread may have compiled one since
            _, all_flags, code, *groups = arguments
            self._programs[key] = _packed((int(all_flags), array("I", code).tobytes(), *groups))
        return compiled


def _packed(program: Any) -> bytes:
    """A run uses few of them, and would spend longer reading the rest than it does unpacking those."""
    return zlib.compress(marshal.dumps(program), 1)


def _unpacked(program: bytes) -> Any:
    return marshal.loads(zlib.decompress(program))
