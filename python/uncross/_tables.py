"""Hands a DataFrame or an array to the reader of tables, as the cells that its CSV would have."""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable, Iterable
from typing import Any

from ._values import COLOR_KEYS, css_colors, is_missing

# A title, and then the values below it.
Column = list[Any]

NUMERIC_KINDS = "biuf"
# An edge list whose columns have no names has two ends, and perhaps a weight.
WIDEST_LIST = 3


class Table:
    """The values of a table by column, and their texts."""

    def __init__(self, columns: list[Column], kind: str = "table") -> None:
        self.columns = columns
        self.texts = [[_text(value) for value in column] for column in columns]
        self.kind = kind

    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*self.texts, strict=True))

    def own_nodes(self, ids: Iterable[str]) -> dict[str, Hashable]:
        """The value that each id stands for, in the order of the rows or of a matrix's titles."""
        known = set(ids)
        names = [[_id(text) for text in column] for column in self.texts]
        pairs = [list(zip(*it, strict=True)) for it in zip(names, self.columns, strict=True)]
        titles = dict(column[0] for column in pairs)
        groups = [titles, *(dict(column[1:]) for column in pairs)]
        # The weight 1 and the name "1" have one text, so the columns that hold the nodes decide.
        groups.sort(key=lambda group: _likeness_to_nodes(group, known))
        values = {id_: value for group in groups for id_, value in group.items() if id_ in known}
        rows = list(zip(*names, strict=True))
        order = rows if known <= titles.keys() else rows[1:] + rows[:1]
        found = dict.fromkeys(id_ for row in order for id_ in row if id_ in known)
        return {id_: values[id_] if isinstance(values[id_], Hashable) else id_ for id_ in found}


def table_of(given: Any) -> Table | None:
    """`None` if it is no table."""
    if hasattr(given, "to_frame") and getattr(getattr(given, "index", None), "nlevels", 1) > 1:
        # A Series of amounts by pair, as `groupby(...).size()` gives.
        given = given.to_frame("weight")
    if hasattr(given, "itertuples"):
        return _of_frame(given)
    is_array = getattr(given, "ndim", None) == 2 and hasattr(given, "tolist")
    if is_array and given.dtype.kind in NUMERIC_KINDS:
        columns = [[number, *values] for number, values in enumerate(given.T.tolist())]
        return Table([[None, *range(len(given))], *columns] if _is_grid(columns) else columns)
    return None


def _of_frame(frame: Any) -> Table:
    """The index counts as a column unless it only numbers or names the rows of an edge list."""
    columns = [[title, *values.tolist()] for title, values in frame.items()]
    for column in (column for column in columns if str(column[0]).lower() in COLOR_KEYS):
        column[1:] = css_colors(column[1:])
    index = frame.index
    levels = [index.get_level_values(level) for level in range(index.nlevels)]
    margin = [[level.name, *level.tolist()] for level in levels]
    is_named = any(name is not None for name in index.names)
    is_numbered = index.dtype.kind in "iu"
    words = sum(dtype.kind not in NUMERIC_KINDS for dtype in frame.dtypes)
    if words == 0 and index.name is not None and frame.columns.name is not None:
        # Both sides have a name after `pivot` and `crosstab`.
        return Table([[None, *index.tolist()], *columns], "matrix")
    is_square = set(index) == set(frame.columns) and (len(index) > WIDEST_LIST or not is_numbered)
    is_matrix = is_square or (words == 0 and (not is_numbered or _is_grid(columns)))
    has_an_end = len(levels) > 1 or len(columns) < 2 or (words == 1 and not is_numbered)
    if is_matrix or (is_named and has_an_end):
        return Table(margin + columns)
    return Table(columns + margin if is_named else columns)


def _is_grid(columns: list[Column]) -> bool:
    """Whether the columns are numbered, and either too many for a list or full of fractions."""
    if not columns or [column[0] for column in columns] != list(range(len(columns))):
        return False
    first = columns[0][1:]
    has_fractions = any(isinstance(value, float) and value % 1 > 0 for value in first)
    return len(columns) > WIDEST_LIST or (len(first) == len(columns) and has_fractions)


def _likeness_to_nodes(group: dict[str, Any], ids: set[str]) -> tuple[bool, bool, bool, int]:
    names = group.keys() - {""}
    some = group[min(names)] if names else None
    return names <= ids, isinstance(some, str), not isinstance(some, float), len(names & ids)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    # One missing value turns a column of whole numbers into floats.
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**63
    return "" if is_missing(value) else str(int(value) if is_whole else value)


def _id(text: str) -> str:
    """As the reader tidies it."""
    return unicodedata.normalize("NFC", text.replace("\N{NO-BREAK SPACE}", " ").strip())
