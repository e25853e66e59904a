"""What the values of NumPy, pandas and matplotlib mean, told without importing them."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable
from typing import Any

COLOR_KEYS = ("color", "colour")

_TABLEAU = {
    "blue": "#1f77b4",
    "orange": "#ff7f0e",
    "green": "#2ca02c",
    "red": "#d62728",
    "purple": "#9467bd",
    "brown": "#8c564b",
    "pink": "#e377c2",
    "gray": "#7f7f7f",
    "olive": "#bcbd22",
    "cyan": "#17becf",
}
_MATPLOTLIB_NAMES = {
    "b": "#0000ff",
    "g": "#008000",
    "r": "#ff0000",
    "c": "#00bfbf",
    "m": "#bf00bf",
    "y": "#bfbf00",
    "k": "#000000",
    "w": "#ffffff",
    "tab:grey": _TABLEAU["gray"],
    **{f"tab:{name}": color for name, color in _TABLEAU.items()},
    **{f"C{number}": color for number, color in enumerate(_TABLEAU.values())},
}


def is_missing(value: Any) -> bool:
    """`None`, and the values that differ from themselves: NaN, `NaT` and `pandas.NA`."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        # A comparison with `pandas.NA` is neither true nor false.
        return True
    except ValueError:
        # Nor is one of arrays.
        return False


def plain(value: Any) -> bool | int | float | str | None:
    """As JSON can hold it."""
    if isinstance(value, bool | str):
        return value
    if is_missing(value):
        return None
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else None
    is_numpy_bool = getattr(value, "shape", None) == () and value.dtype.kind == "b"
    return bool(value) if is_numpy_bool else str(value)


def css_colors(values: Iterable[Any]) -> list[Any]:
    """Matplotlib's colours as CSS has them. Among the kinds `a`, `b` and `c`, `b` is no colour."""
    values = list(values)
    short = (value for value in values if isinstance(value, str) and 0 < len(value) < 3)
    names = _MATPLOTLIB_NAMES if all(value in _MATPLOTLIB_NAMES for value in short) else {}
    return [
        names.get(value, value) if isinstance(value, str) else _mixed(value) for value in values
    ]


def _mixed(value: Any) -> Any:
    """Red, green, blue and perhaps opacity, each from 0 to 1."""
    is_list = isinstance(value, tuple | list) or getattr(value, "ndim", None) == 1
    if is_list and len(value) in (3, 4):
        parts = [float(part) for part in value if isinstance(part, numbers.Real)]
        if len(parts) == len(value) and all(0 <= part <= 1 for part in parts):
            return "#" + "".join(f"{round(255 * part):02x}" for part in parts)
    return value
