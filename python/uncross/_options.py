"""Sorts keywords into the groups of the command's help. The library alone lists the options."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from . import _native

Options = dict[str, Any]


def accepted(keywords: Mapping[str, Any], *groups: str) -> Options:
    """The keywords under the library's names. One that is in none of the groups is refused."""
    options = dict(keywords)
    if (has_labels := options.pop("link_labels", None)) is not None:
        options["no_link_labels"] = not has_labels
    if options.get("prove") is False:
        options["no_prove"] = True
    if isinstance(options.get("font"), str | os.PathLike):
        options["font"] = [options["font"]]
    if options.get("directed") is not None:
        options["directed"] = bool(options["directed"])
    for name, value in options.items():
        if value is not None and _native.group(name) not in groups:
            raise TypeError(f"unexpected option {name!r}")
    return options


def only(options: Mapping[str, Any], *groups: str) -> Options:
    """Those of some groups. `None` stands for the default, and is left out."""
    given = ((name, value) for name, value in options.items() if value is not None)
    return {name: value for name, value in given if _native.group(name) in groups}


def for_reader(options: Mapping[str, Any]) -> Options:
    """The options for input. A column may be given by its number."""
    columns = ("source", "target", "link_label", "weight")
    return {
        name: str(value) if name in columns else value
        for name, value in only(options, "input").items()
    }
