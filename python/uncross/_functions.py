"""The package's functions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sized
from pathlib import Path
from typing import Any

from . import _native
from ._graphs import convert
from ._notices import warn
from ._options import Options, accepted, for_reader, only
from ._solutions import Drawing, Point, Walk, with_ids

FilePath = str | os.PathLike[str]

SOLVING = ("layout", "search", "pictures")


def draw(graph: Any, **options: Any) -> Drawing:
    """Draws a network with as few crossings as it can find.

    `graph` is a NetworkX or igraph graph, a DataFrame or an array, pairs of nodes, the
    path of a file, or DOT or Mermaid text. Options mean what the command line's do.
    """
    options = accepted(options, "input", *SOLVING)
    like, converted = _earlier(options), convert(graph, only(options, "input"))
    native = _native.draw(converted.network, like, with_ids(only(options, *SOLVING), converted.ids))
    warn(native.warnings)
    return Drawing(native, only(options, "pictures"), converted.ids, converted.edges)


def layout(graph: Any, **options: Any) -> dict[Any, Point]:
    """Positions from -1 to 1 that are good for straight lines, as `networkx.draw` takes them."""
    if isinstance(graph, Sized) and not isinstance(graph, str) and len(graph) == 0:
        return {}
    options.setdefault("layout", "straight")
    pos = draw(graph, **options).pos
    xs, ys = zip(*pos.values(), strict=True)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    radius = max(max(xs) - centre[0], max(ys) - centre[1]) or 1
    return {
        node: ((x - centre[0]) / radius, (y - centre[1]) / radius) for node, (x, y) in pos.items()
    }


def load(path: FilePath) -> Drawing:
    """Reads and recounts the drawing in a results document, or in a graph file with positions."""
    return Drawing(_native.load(path), {})


def fold(phrase: str, **options: Any) -> Walk:
    """Folds a phrase into the smallest grid that it can find in which a chess king can spell it."""
    options = accepted(options, "search", "pictures")
    return Walk(_native.fold(phrase, only(options, *SOLVING)), only(options, "pictures"))


def report(
    cases: Mapping[str, Any] | FilePath | Iterable[FilePath],
    folder: FilePath,
    *,
    baseline: FilePath | None = None,
    **options: Any,
) -> Path:
    """Writes an HTML report to `folder`, and gives the path of its index.

    `cases` maps ids to drawings, walks, or anything that `draw` takes. Or it is files and folders,
    as the command takes them. A case that fails is warned of, and spares the others.
    """
    options = accepted(options, "input", *SOLVING)
    like, rest = _earlier(options), only(options, *SOLVING)
    named: list[tuple[str, _native.Network | _native.Drawing | _native.Walk]] = []
    paths: list[FilePath] = []
    ids = {}
    if isinstance(cases, Mapping):
        for id_, case in cases.items():
            if isinstance(case, Drawing | Walk):
                named.append((str(id_), case._native))
            else:
                graph = convert(case, only(options, "input"))
                named.append((str(id_), graph.network))
                ids.update(graph.ids)
    else:
        rest |= for_reader(options)
        paths = [cases] if isinstance(cases, str | os.PathLike) else list(cases)
        # A slip of the keyboard should not replace a report with an empty one.
        for path in paths:
            if not os.path.exists(path):
                raise _native.Error(f"{os.fspath(path)}: no such file or folder")
    warn(_native.report(named, paths, folder, baseline, like, with_ids(rest, ids)))
    return Path(folder, "index.html")


def _earlier(options: Options) -> _native.Drawing | None:
    """Takes `like` out, because it may be a drawing, which no keyword of the library can hold."""
    like = options.pop("like", None)
    return None if like is None else (like if isinstance(like, Drawing) else load(like))._native
