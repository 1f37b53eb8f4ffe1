"""From what `--db` says to a database's URL. No error repeats what was typed, since it may hold a password."""

import os
import re
from pathlib import Path

import sqlalchemy as sa

from predispatch.core.errors import InputError
from predispatch.core.secrets import MASK
from predispatch.queue.location import named_store, own_store

_DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
_USAGE = (
    "the database should be a file, `sqlite:///FILE` or `postgresql://USER:PASSWORD@HOST/NAME`, "
    "with any `@`, `/` or `?` in the password percent-encoded"
)


def database_url(given: str | None, git_dir: Path) -> sa.URL:
    given = named_store(given) or str(own_store(git_dir))
    if "://" not in given and not re.search(r"password\s*=|:[^\\]{0,300}@", given):
        return _file(given)
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        raise InputError(_USAGE) from None
    driver = _DRIVERS.get(url.get_backend_name())
    if driver == "sqlite" and url.database not in (None, "", ":memory:"):
        return _file(str(url.database))
    if driver in (None, "sqlite") or "@" in f"{url.host}{url.database}":
        raise InputError(_USAGE)
    return url.set(drivername=driver)


def _file(path: str) -> sa.URL:
    return sa.URL.create("sqlite", database=os.path.abspath(os.path.expanduser(path)))


def shown(url: sa.URL) -> str:
    if url.drivername == "sqlite":
        return str(url.database)
    return sa.URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()


def without_password(text: str, url: sa.URL) -> str:
    stated = (value for key, values in url.normalized_query.items() if "password" in key for value in values)
    for secret in filter(None, (url.password, *stated)):
        text = text.replace(secret, MASK)
    return text
