"""Claims about data. Unless a kind says otherwise, `subject` is the file."""

from typing import ClassVar, Literal

from predispatch.core.claim import Claim
from predispatch.core.records import frozen

Bound = Literal["exactly", "about", "at least", "at most"]
ValueType = Literal["integer", "number", "text", "date", "iso date", "boolean"]

# The ways in which one wording can be read. It holds if any of them does.
Readings = tuple[Claim, ...]


@frozen(kw_only=True)
class InputClaim(Claim):
    """The data file `subject` is there to be read."""

    kind: ClassVar[str] = "input"


@frozen(kw_only=True)
class FolderClaim(Claim):
    """The folder `subject` holds `files`, and no others if `exact`; or it holds `count` files that match `pattern`."""

    kind: ClassVar[str] = "folder"

    files: tuple[str, ...] = ()
    exact: bool = False
    count: int | None = None
    bound: Bound = "exactly"
    pattern: str = "*"


@frozen(kw_only=True)
class EncodingClaim(Claim):
    """The file is in `encoding`, and has or lacks a byte order mark by `bom`."""

    kind: ClassVar[str] = "encoding"

    encoding: str = ""
    bom: bool | None = None


@frozen(kw_only=True)
class SeparatorClaim(Claim):
    """The character `separator` stands between the file's cells."""

    kind: ClassVar[str] = "separator"

    separator: str


@frozen(kw_only=True)
class KeysClaim(Claim):
    """A JSON, YAML or TOML file has `keys`, which may be dotted, at `level` or else inside the key `under`.

    `top` is what the file is as a whole. With the intent `absent`, it lacks the keys.
    """

    kind: ClassVar[str] = "keys"

    keys: tuple[str, ...] = ()
    level: Literal["top", "record", "any"] = "top"
    under: str = ""
    top: Literal["object", "array"] | None = None


@frozen(kw_only=True)
class SampleClaim(Claim):
    """A JSON, YAML or TOML file, or at the level `record` a part of it, has the structure of the JSON in `sample`."""

    kind: ClassVar[str] = "sample"

    sample: str
    level: Literal["top", "record", "any"] = "top"


@frozen(kw_only=True)
class TableClaim(Claim):
    """A claim about rows and columns. `table` picks a sheet, a database's table, or the key that records are under."""

    table: str = ""


@frozen(kw_only=True)
class HeaderClaim(TableClaim):
    """The file has a header, on line `at` if that is given. With `present = false`, it has none."""

    kind: ClassVar[str] = "header"

    present: bool = True
    at: int | None = None


@frozen(kw_only=True)
class ColumnsClaim(TableClaim):
    """The file has `columns`: no others if `exact`, in that order if `ordered`, and `count` of them in all."""

    kind: ClassVar[str] = "columns"

    columns: tuple[str, ...] = ()
    exact: bool = False
    ordered: bool = False
    count: int | None = None


@frozen(kw_only=True)
class RowsClaim(TableClaim):
    """The file has `count` rows of data, or with `column` that many distinct values in it."""

    kind: ClassVar[str] = "rows"

    count: int
    bound: Bound = "exactly"
    column: str = ""
    lines: bool = False  # the count may take in the header and whatever else is not data


@frozen(kw_only=True)
class NullsClaim(TableClaim):
    """Missing values, in `column` or anywhere, are written as one of `markers`. With no markers, none is missing."""

    kind: ClassVar[str] = "nulls"

    markers: tuple[str, ...] = ()
    column: str = ""


@frozen(kw_only=True)
class ValuesClaim(TableClaim):
    """`column` has each of `values`, or only those if `exact`. Its values are of `type`, from `least` to `most`."""

    kind: ClassVar[str] = "values"

    column: str
    values: tuple[str, ...] = ()
    exact: bool = False
    type: ValueType | None = None
    least: float | None = None
    most: float | None = None


@frozen(kw_only=True)
class DecimalClaim(TableClaim):
    """Fractions, in `column` or anywhere, are written with the decimal mark `mark`."""

    kind: ClassVar[str] = "decimal"

    mark: Literal[".", ","]
    column: str = ""


@frozen(kw_only=True)
class UniqueClaim(TableClaim):
    """No two rows agree in all of `columns`."""

    kind: ClassVar[str] = "unique"

    columns: tuple[str, ...]


@frozen(kw_only=True)
class LayoutClaim(TableClaim):
    """The file is `long` or `wide`. A wide one has a column for each `by`, such as each year."""

    kind: ClassVar[str] = "layout"

    layout: Literal["long", "wide"]
    by: str = ""


@frozen(kw_only=True)
class GridClaim(TableClaim):
    """Every combination of the values of `columns` has a row. By default they are the columns of the file's key."""

    kind: ClassVar[str] = "grid"

    columns: tuple[str, ...] = ()


@frozen(kw_only=True)
class JoinClaim(TableClaim):
    """The file joins the file `other` on `columns`, called `other_columns` there. If `covered`, every row matches."""

    kind: ClassVar[str] = "join"

    other: str
    columns: tuple[str, ...]
    other_columns: tuple[str, ...] = ()
    covered: bool = False


@frozen(kw_only=True)
class DisjointClaim(TableClaim):
    """The file and the file `other` share no value of the key `columns`, so both can be loaded into `target`."""

    kind: ClassVar[str] = "disjoint"

    other: str
    columns: tuple[str, ...] = ()
    target: str = ""


@frozen(kw_only=True)
class SqlClaim(Claim):
    """As the migrations add up, the table `subject` has `columns`, each of `type` and `nullable` if those are given."""

    kind: ClassVar[str] = "sql-table"

    columns: tuple[str, ...] = ()
    type: str = ""
    nullable: bool | None = None
