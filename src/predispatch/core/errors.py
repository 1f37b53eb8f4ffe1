"""Failures that a user can act on. Each carries the exit status that the command ends with."""


class PredispatchError(Exception):
    exit_status = 3


class InputError(PredispatchError):
    """Bad usage or input. Names the file and the line where there is one."""

    exit_status = 2

    def __init__(self, message: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(message, source, line)
        self.message = message
        self.source = source
        self.line = line

    def __str__(self) -> str:
        if self.source is None:
            return self.message
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.message}"


class ServiceError(PredispatchError):
    """The environment or a service failed: git, the disk, a database, a model."""


class OutOfReach(Exception):
    """Something may well exist but cannot be read. A rule turns this into `unverifiable`, with this reason."""
