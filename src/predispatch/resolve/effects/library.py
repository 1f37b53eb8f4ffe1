"""Which calls to Python's libraries write, and which are known not to."""

import re
import sys
from enum import StrEnum

from predispatch.core.patterns import lazy
from predispatch.core.text import words


class Medium(StrEnum):
    FILE = "file"
    DATABASE = "database"
    NETWORK = "network"


_FILE_CALLS = lazy(
    r"os\.(?:remove|unlink|rename|renames|replace|rmdir|removedirs|mkdir|makedirs|write|truncate|symlink|link|chmod)"
    r"|shutil\.(?:copy\w*|move|rmtree|make_archive|unpack_archive)|shelve\.open|(?:numpy|torch)\.save\w*|joblib\.dump"
    r"|(?:json|pickle|marshal|tomli_w|toml|plistlib)\.dump|urllib\.request\.urlretrieve"
)
# No common type but a path, a frame or a figure has these, so they tell even when the receiver's type is unknown.
_FILE_METHODS = words(
    "write_text write_bytes mkdir unlink rmdir touch symlink_to to_parquet to_excel to_pickle savefig"
)
_DATABASE_METHODS = words(
    "commit executescript to_sql bulk_create bulk_update bulk_save_objects get_or_create update_or_create insert_one "
    "insert_many update_one update_many replace_one delete_one delete_many create_all drop_all put_item hset"
)
_NETWORK_METHODS = words("sendall sendto sendmail send_message put_object upload_file upload_fileobj basic_publish")
_HTTP = lazy(r"(?:requests|httpx|aiohttp|urllib3|http\.client)\b")
_SENDS = words("post put patch delete")
_SQL_WRITE = lazy(
    r"\b(?:INSERT\s+(?:OR\s+\w+\s+)?INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|REPLACE\s+INTO"
    r"|(?:CREATE|DROP|ALTER)\s+(?:UNIQUE\s+)?(?:TABLE|INDEX)|TRUNCATE)\b|^\W*(?:insert|update|delete)\(",
    re.I,
)

OPENERS = words(
    "open io.open codecs.open gzip.open bz2.open lzma.open tarfile.open zipfile.ZipFile aiofiles.open os.fdopen"
)
RUNNERS = words("map filter sorted min max sort reduce starmap submit run_in_executor to_thread")
# What these run or change cannot be seen from the call.
_OPAQUE = lazy(
    r"(?:subprocess|ctypes|socket|multiprocessing|threading|concurrent|importlib|tempfile|ftplib|dbm|runpy)\b"
    r"|os\.(?:system|popen|open|exec|spawn)|eval$|exec$|getattr\(\)"
)
_HARMLESS_LIBRARIES = words("pydantic attrs attr numpy dateutil structlog loguru typing_extensions")
# Methods of the built-in containers and of text, which is what a value of unknown type nearly always is.
HARMLESS_METHODS = frozenset(
    {name for kind in (str, bytes, list, dict, set, int, float) for name in dir(kind)}
    - {"add", "insert", "update", "remove"}
) | words(
    "isoformat strftime total_seconds read read_text read_bytes readline readlines exists is_file is_dir group groups "
    "fetchone fetchall debug info warning error exception model_dump"
)


def medium_of(name: str, receiver: str, text: str) -> Medium | None:
    """`name` is the callee in full if it is known, and `text` is what the call is given."""
    last = name.rpartition(".")[2]
    if (
        _FILE_CALLS.fullmatch(name)
        or last in _FILE_METHODS
        or (name.startswith("pathlib.") and last in ("rename", "replace") and "," not in text)
    ):
        return Medium.FILE
    if (last in ("to_csv", "to_json") and re.match(r"(?!index|orient|sep)\S", text)) or (
        re.fullmatch(r"yaml\.\w*dump", name) and re.search(r", \w+(?:,|$)|stream=", text)
    ):
        return Medium.FILE
    if last in _DATABASE_METHODS or (last in ("execute", "executemany", "exec_driver_sql") and _SQL_WRITE.search(text)):
        return Medium.DATABASE
    if (
        last in ("add", "add_all", "merge", "flush", "delete")
        and re.search(r"[ _](?:session|db)$|sqlalchemy|sqlmodel", f"{name} {receiver}")
        and not _HTTP.match(name)
    ):
        return Medium.DATABASE
    if last in _NETWORK_METHODS or (
        last in _SENDS and (_HTTP.match(name) or (last == "post" and re.search(r"client|session|http", receiver)))
    ):
        return Medium.NETWORK
    sends = (_HTTP.match(name) or name.startswith("urllib.")) and re.search(
        r"\bdata=|[\"'](?:POST|PUT|PATCH|DELETE)[\"']", text
    )
    return Medium.NETWORK if sends else None


def is_harmless(name: str, text: str) -> bool:
    """For a library's call that `medium_of` does not know as a write."""
    top, last = re.split(r"[.(]", name)[0], name.rpartition(".")[2]
    if last in ("execute", "executemany"):
        return re.search(r"\b(?:SELECT|PRAGMA)\b", text, re.I) is not None
    if _OPAQUE.match(name) or (
        last in ("write", "writelines", "writerow", "writerows") and not re.match(r"io\.\w+IO|sys\.std|csv\.", name)
    ):
        return False
    builtin = top in ("literal", "function", "object", "Future", "yield") or hasattr(sys.modules["builtins"], top)
    return builtin or top in sys.stdlib_module_names or top in _HARMLESS_LIBRARIES or last in HARMLESS_METHODS
