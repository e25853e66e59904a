"""Options that hold data, not an attribute's name. The data become attributes of the network."""

from __future__ import annotations

import contextlib
import csv
import os
import tempfile
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from typing import Any, TypeVar

from . import _native
from ._native import Error
from ._options import Options
from ._scaling import Point
from ._values import css_colors, is_missing, plain

Ids = Mapping[Hashable, str]
Owner = TypeVar("Owner")
Native = TypeVar("Native", _native.Network, _native.Drawing)

FOR_NODES = ("color_by", "size_by", "name_by", "group_by")
FOR_LINKS = ("color_links_by", "panels")
WITH_KEYS = ("color_by", "size_by", "group_by", "color_links_by")
DEGREES = {"longitude", "lon", "lng", "long", "latitude", "lat"}


def with_data(native: Native, ids: Ids, options: Options) -> tuple[Native, Options]:
    """Each such option then names an attribute that is called as the option is."""
    options = dict(options)
    titles: list[str] = []
    nodes: dict[str, dict[str, str]] = {}
    links: dict[str, dict[tuple[str, str], str]] = {}
    for name in (*FOR_NODES, *FOR_LINKS):
        given: Any = options.get(name)
        if not _is_data(given):
            continue
        if hasattr(given, "columns"):
            if len(given.columns) != 1:
                raise Error(f"{name}: expected one column, not {len(given.columns)}")
            given = given.iloc[:, 0]
        if name in FOR_NODES:
            nodes[name] = _texts(name, _by_id(name, given, native, ids))
        else:
            links[name] = _texts(name, _by_ends(name, given, ids))
        options[name] = name
        is_degree = type(given).__name__.endswith("DegreeView")
        title = "degree" if is_degree else getattr(given, "name", None)
        if name in WITH_KEYS:
            titles.append(f"{name}={title if isinstance(title, str) else ''}")
    if "group_by" in nodes and nodes["group_by"] == nodes.get("color_by"):
        options["color_by"] = "group_by"
        titles = [title for title in titles if not title.startswith("color_by=")]
    if titles:
        options["key"] = [*titles, *(options.get("key") or [])]
    return native.with_values(nodes, links) if nodes or links else native, with_names(options, ids)


def without_data(options: Options) -> Options:
    """For all the cases of a report, each of which has got the data as its attributes."""
    given = ((name, options.get(name)) for name in (*FOR_NODES, *FOR_LINKS))
    return with_names(options | {name: name for name, it in given if _is_data(it)}, {})


def with_names(options: Options, ids: Ids) -> Options:
    """Names the chosen nodes as the library knows them."""
    options = dict(options)
    for name in ("highlight", "name"):
        if (chosen := options.get(name)) is not None:
            is_one = isinstance(chosen, str | int) or (
                isinstance(chosen, Hashable) and chosen in ids
            )
            options[name] = [ids.get(node, str(node)) for node in ([chosen] if is_one else chosen)]
    return options


def placed(
    network: _native.Network, ids: Ids, pos: Any
) -> tuple[_native.Network, dict[str, Point]]:
    """Also gives the places by id, unless they are degrees, which are projected."""
    names = ["x", "y"]
    if hasattr(pos, "columns"):
        titles = {str(title).lower(): title for title in pos.columns}
        if titles.keys() >= set(names):
            pos = pos[[titles["x"], titles["y"]]]
        elif len(degrees := sorted(titles.keys() & DEGREES)) == 2:
            names, pos = degrees, pos[[titles[name] for name in degrees]]
        pos = dict(zip(pos.index, pos.itertuples(index=False), strict=True))
    places = {}
    for id_, place in _by_id("pos", pos, network, ids).items():
        try:
            x, y = map(float, place)
        except (TypeError, ValueError):
            raise Error(f"pos: expected two numbers for {id_!r}, not {place!r}") from None
        places[id_] = x, y
    values = {
        name: {id_: repr(place[axis]) for id_, place in places.items()}
        for axis, name in enumerate(names)
    }
    return network.with_values(values, {}), places if names == ["x", "y"] else {}


@contextlib.contextmanager
def node_table(options: Options) -> Iterator[Options]:
    """The options with `nodes` as a file, which the library reads as it does any other."""
    table = options.get("nodes")
    if table is None or isinstance(table, str | os.PathLike):
        yield options
        return
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "nodes.csv")
        with open(path, "w", encoding="utf-8", errors="replace", newline="") as file:
            if hasattr(table, "to_csv"):
                table.to_csv(file)
            else:
                titles = list(dict.fromkeys(title for row in table.values() for title in row))
                rows = ([node, *map(row.get, titles)] for node, row in table.items())
                csv.writer(file).writerows([["id", *titles], *rows])
        try:
            yield {**options, "nodes": path}
        except Error as error:
            raise Error(str(error).replace(path, "nodes")) from None


def _is_data(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _by_id(name: str, given: Any, native: Native, ids: Ids) -> dict[str, Any]:
    """From values by node, from one for each node in turn, or from the nodes of each group."""
    known = native.nodes() if isinstance(native, _native.Network) else dict(native.nodes())
    given = getattr(given, "membership", given)
    items = [] if hasattr(given, "items") else list(given)
    if hasattr(given, "items"):
        pairs = list(given.items())
    elif callable(given):
        # NetworkX's `G.degree` gives pairs.
        pairs = items
    elif all(isinstance(item, Set) for item in items):
        pairs = [(node, number) for number, group in enumerate(items, 1) for node in group]
    elif len(items) == len(ids):
        pairs = list(zip(ids, items, strict=True))
    else:
        raise Error(f"{name}: expected values by node, or one for each node of a graph in turn")
    values = {ids.get(node, str(node)): value for node, value in pairs}
    if values.keys().isdisjoint(known):
        raise Error(f"{name}: none of its keys is a node")
    return values


def _by_ends(name: str, given: Any, ids: Ids) -> dict[tuple[str, str], Any]:
    values: dict[tuple[str, str], Any] = {}
    for link, value in given.items() if hasattr(given, "items") else [(None, None)]:
        if not isinstance(link, tuple) or len(link) < 2:
            raise Error(f"{name}: expected an attribute's name, or values by pairs of nodes")
        u, v = (ids.get(end, str(end)) for end in link[:2])
        if (u, v) in values and plain(values[u, v]) != plain(value):
            raise Error(f"{name}: {link[:2]!r} has several values; give them as an attribute")
        values[u, v] = value
    return values


def _texts(name: str, given: Mapping[Owner, Any]) -> dict[Owner, str]:
    values = css_colors(given.values()) if name.startswith("color") else given.values()
    pairs = zip(given, values, strict=True)
    return {owner: _text(value) for owner, value in pairs if not is_missing(value)}


def _text(value: Any) -> str:
    # One missing value turns a column of whole numbers into floats.
    value = plain(value)
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)
