"""The package's functions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sized
from pathlib import Path
from typing import Any

from . import _native
from ._data import node_table, placed, with_data, with_names, without_data
from ._graphs import convert
from ._notices import warn
from ._options import Options, accepted, for_reader, only
from ._scaling import Point, Scaling
from ._solutions import Drawing, Walk

FilePath = str | os.PathLike[str]

SOLVING = ("layout", "search", "pictures")


def draw(graph: Any, *, pos: Any = None, **options: Any) -> Drawing:
    """Draws a network with as few crossings as it can find.

    `graph` is a NetworkX or igraph graph, a DataFrame or an array, pairs of nodes, the
    path of a file, or DOT or Mermaid text. `pos` gives the nodes fixed places, with y upwards.
    Options mean what the command line's do.
    """
    options = accepted(options, "input", *SOLVING)
    like = _earlier(options)
    with node_table(options) as reading:
        converted = convert(graph, reading)
    network, options = with_data(converted.network, converted.ids, options)
    is_fixed = str(options.get("layout")).lower() == "fixed"
    if pos is None and is_fixed and converted.places:
        pos = converted.places
    places: dict[str, Point] = {}
    if pos is not None:
        if options.get("layout") and not is_fixed:
            raise _native.Error(
                "pos gives fixed places; to start from them, give a drawing to like"
            )
        (network, places), options["layout"] = placed(network, converted.ids, pos), "fixed"
    native = _native.draw(network, like, only(options, *SOLVING))
    warn(native.warnings)
    scaling = None
    if places and not (options.get("rotate") or options.get("flip")):
        drawn = [(float(x), float(-y)) for _, (x, y) in native.nodes()]
        scaling = Scaling.between(
            drawn, [places[id_] for id_, _ in native.nodes()], may_stretch=False
        )
    return Drawing(native, only(options, "pictures"), converted.ids, converted.edges, scaling)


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
    as the command takes them. A drawing or a walk keeps the options of its pictures, unless they
    are given here too. A case that fails is warned of, and spares the others.
    """
    options = accepted(options, "input", *SOLVING)
    like, pictures = _earlier(options), only(options, "pictures")
    named: list[tuple[str, _native.Network | _native.Drawing | _native.Walk, Options]] = []
    paths: list[FilePath] = []
    with node_table(options) as options:
        rest = only(options, *SOLVING)
        if isinstance(cases, Mapping):
            for id_, case in cases.items():
                if isinstance(case, Drawing | Walk):
                    named.append((str(id_), *case._styled(pictures)))
                else:
                    graph = convert(case, options)
                    network, own = with_data(graph.network, graph.ids, rest)
                    named.append((str(id_), network, only(own, "pictures")))
            rest = without_data(rest)
        else:
            rest = with_names(rest | for_reader(options), {})
            paths = [cases] if isinstance(cases, str | os.PathLike) else list(cases)
            # A slip of the keyboard should not replace a report with an empty one.
            for path in paths:
                if not os.path.exists(path):
                    raise _native.Error(f"{os.fspath(path)}: no such file or folder")
        warn(_native.report(named, paths, folder, baseline, like, rest))
    return Path(folder, "index.html")


def _earlier(options: Options) -> _native.Drawing | None:
    """Takes `like` out, because it may be a drawing, which no keyword of the library can hold."""
    like = options.pop("like", None)
    return None if like is None else (like if isinstance(like, Drawing) else load(like))._native
