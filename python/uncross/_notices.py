"""Passes the library's warnings to `warnings`."""

import inspect
import warnings
from collections.abc import Iterable


class Notice(UserWarning):
    """Something in a graph or a picture was merged, guessed, cut or left out.

    `kind` is `input`, `layout`, `picture`, or `failure` for a case of a report.
    """

    def __init__(self, text: str, kind: str = "input") -> None:
        super().__init__(text)
        self.kind = kind


def warn(notices: Iterable[tuple[str, str]]) -> None:
    """Blames the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for kind, text in notices:
        warnings.warn(Notice(text, kind), stacklevel=level)
