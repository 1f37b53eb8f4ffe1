"""Keeps what `re` compiles, which it does in Python and anew on every start: a sixth of a run.

The patterns in our source are compiled when the package is built. Those made up during a run go to the cache.
"""

import marshal
import sys
import zlib
from array import array
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from predispatch.core.cache import keep, recall
from predispatch.core.forks import carried_back

Programs = dict[tuple[object, int], bytes]

BUILT = Path(__file__).with_name("patterns.bin")
_KEY = ("patterns",)
_MOST_PATTERNS = 1_500


class KeptPatterns:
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
            keep(_KEY, dict(islice(programs.items(), max(0, len(programs) - _MOST_PATTERNS), None)))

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

    def _compile_once(self, text: object, flags: int = 0) -> Any:
        key = text, int(flags)
        if key in self._programs:
            self._programs[key] = self._programs.pop(key)  # now the last to be dropped
        if program := self._built.get(key) or self._programs.get(key):
            all_flags, code, *groups = marshal.loads(program)
            return self._engine.compile(text, all_flags, array("I", code).tolist(), *groups)
        compiled = self._compile(text, flags)
        made, arguments = self._passed or (None, ())
        if made is compiled and type(text) is str:  # another thread may have compiled one since
            _, all_flags, code, *groups = arguments
            self._programs[key] = marshal.dumps((int(all_flags), array("I", code).tobytes(), *groups))
        return compiled
