"""Hands a DataFrame or an array to the reader of tables, as the cells that its CSV would have."""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable, Iterable
from typing import Any

from ._values import COLOR_KEYS, css_colors, is_missing

# A title, and then the values below it.
Column = list[Any]


def columns_of(table: Any) -> list[Column] | None:
    """`None` if it is no table."""
    if hasattr(table, "to_frame") and getattr(getattr(table, "index", None), "nlevels", 1) > 1:
        # A Series of amounts by pair, as `groupby(...).size()` gives.
        table = table.to_frame("weight")
    if hasattr(table, "itertuples"):
        return _frame_columns(table)
    if getattr(table, "ndim", None) == 2 and hasattr(table, "tolist"):
        rows, width = table.shape
        # Any other array is a list of pairs.
        if width > 3 or rows == width == 3:
            return [[number, *values] for number, values in enumerate(table.T.tolist())]
    return None


def _frame_columns(frame: Any) -> list[Column]:
    """The index counts as a column unless it only numbers or names the rows of an edge list."""
    columns = [[title, *values.tolist()] for title, values in frame.items()]
    for column in (column for column in columns if str(column[0]).lower() in COLOR_KEYS):
        column[1:] = css_colors(column[1:])
    index = frame.index
    levels = [index.get_level_values(level) for level in range(index.nlevels)]
    margin = [[level.name, *level.tolist()] for level in levels]
    is_named = any(name is not None for name in index.names)
    is_numbered = index.dtype.kind in "iu"
    words = sum(dtype.kind not in "biuf" for dtype in frame.dtypes)
    is_square = set(index) == set(frame.columns) and (len(index) > 3 or not is_numbered)
    holds_names = not is_numbered and (words == 0 or (words == 1 and is_named))
    if is_square or holds_names or (is_named and (len(levels) > 1 or len(columns) < 2)):
        return margin + columns
    return columns + margin if is_named else columns


def cells(columns: list[Column]) -> list[list[str]]:
    return [[_text(value) for value in row] for row in zip(*columns, strict=True)]


def own_nodes(columns: list[Column], ids: Iterable[str]) -> dict[str, Hashable]:
    """The value that each id stands for, in the order of the rows."""
    known = set(ids)
    groups = [*(column[1:] for column in columns), [column[0] for column in columns]]
    by_id = [{_id(value): value for value in group if not is_missing(value)} for group in groups]
    # The weight 1 and the name "1" have one text, so the columns that hold the nodes decide.
    by_id.sort(key=lambda group: _likeness_to_nodes(group, known), reverse=True)
    values = {id_: value for group in reversed(by_id) for id_, value in group.items()}
    rows = [*zip(*groups[:-1], strict=True), groups[-1]]
    found = (id_ for row in rows for value in row if (id_ := _id(value)) in known)
    return {id_: values[id_] if isinstance(values[id_], Hashable) else id_ for id_ in found}


def _likeness_to_nodes(group: dict[str, Any], ids: set[str]) -> tuple[bool, bool, bool, int]:
    first = next(iter(group.values()), None)
    is_amount = isinstance(first, float)
    return group.keys() <= ids, isinstance(first, str), not is_amount, len(group.keys() & ids)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    # One missing value turns a column of whole numbers into floats.
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**63
    return "" if is_missing(value) else str(int(value) if is_whole else value)


def _id(value: Any) -> str:
    """Its text as the reader tidies it."""
    return unicodedata.normalize("NFC", _text(value).replace("\N{NO-BREAK SPACE}", " ").strip())
