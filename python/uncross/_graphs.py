"""Turns a caller's graph into a network, by way of node-link JSON."""

from __future__ import annotations

import json
import math
import numbers
import os
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._native import Error
from ._notices import warn
from ._options import for_reader

Attributes = Mapping[Any, Any]
Edge = tuple[Hashable, Hashable, Attributes]

# Well within the limit on the bytes of a name.
LONGEST_ID = 1000


@dataclass
class Graph:
    """A network, with the caller's own nodes and edges if it has any."""

    network: _native.Network
    ids: dict[Hashable, str] = field(default_factory=dict)
    edges: list[tuple[Hashable, Hashable]] = field(default_factory=list)


def convert(graph: Any, options: dict[str, Any]) -> Graph:
    """`options` are those for input alone."""
    if isinstance(graph, str | os.PathLike):
        if isinstance(graph, str) and _is_diagram(graph):
            network, notices = _native.read(
                "text", graph.encode(errors="replace"), for_reader(options)
            )
        else:
            network, notices = _native.read(graph, None, for_reader(options))
        warn(notices)
        return Graph(network)

    directed = options.pop("directed", None)
    nodes, edges, is_directed = _parts(graph, options)
    for end in (end for edge in edges for end in edge[:2]):
        nodes.setdefault(end, {})
    ids = _ids(nodes)
    document = {
        "directed": is_directed if directed is None else bool(directed),
        "nodes": [_node(node, ids[node], attributes) for node, attributes in nodes.items()],
        "links": [{**_plain(more), "source": ids[u], "target": ids[v]} for u, v, more in edges],
    }
    content = json.dumps(document, ensure_ascii=False).encode(errors="replace")
    network, notices = _native.read("graph", content, {"kind": "json", **for_reader(options)})
    warn(notices)
    return Graph(network, ids, [(u, v) for u, v, _ in edges])


def _is_diagram(text: str) -> bool:
    return any(mark in text for mark in ("\n", "{", "--")) and not os.path.exists(text)


def _parts(graph: Any, options: dict[str, Any]) -> tuple[dict[Any, Attributes], list[Edge], bool]:
    """Packages are told by their methods, so that none has to be imported."""
    if hasattr(graph, "is_multigraph"):
        return dict(graph.nodes(data=True)), list(graph.edges(data=True)), graph.is_directed()
    if hasattr(graph, "get_edgelist"):
        names = graph.vs["name"] if "name" in graph.vs.attributes() else []
        keys = names if len(set(names)) == graph.vcount() else range(graph.vcount())
        nodes = {keys[vertex.index]: vertex.attributes() for vertex in graph.vs}
        edges = [(keys[edge.source], keys[edge.target], edge.attributes()) for edge in graph.es]
        return nodes, edges, graph.is_directed()
    if hasattr(graph, "itertuples"):
        ends = options.pop("source", None), options.pop("target", None)
        return {}, list(_rows(graph, *ends)), False
    if isinstance(graph, Iterable) and not isinstance(graph, Mapping | bytes):
        return {}, [_pair(item) for item in graph], False
    raise TypeError(
        "expected a NetworkX or igraph graph, a DataFrame, pairs, a path, or DOT or Mermaid text, "
        f"not {type(graph).__name__}"
    )


def _rows(frame: Any, source: Any, target: Any) -> Iterator[Edge]:
    columns = list(frame.columns)
    if len(columns) < 2:
        raise Error("an edge list needs two columns")
    first = _column(columns, source, ("source", "from"), taken=target)
    second = _column(columns, target, ("target", "to"), taken=columns[first])
    gaps = frame.isna().itertuples(index=False, name=None)
    for (index, *row), is_gap in zip(frame.itertuples(name=None), gaps, strict=True):
        if is_gap[first] or is_gap[second]:
            raise Error(f"row {index!r} lacks an end of its link")
        others = (at for at in range(len(row)) if at not in (first, second) and not is_gap[at])
        yield row[first], row[second], {columns[at]: row[at] for at in others}


def _column(columns: list[Any], given: Any, usual: tuple[str, ...], taken: Any) -> int:
    if given is not None:
        if given not in columns:
            raise Error(f"there is no column {given!r}; the columns are {columns}")
        return columns.index(given)
    free = [at for at, name in enumerate(columns) if name != taken] or [1]
    return next((at for at in free if str(columns[at]).lower() in usual), free[0])


def _pair(item: Any) -> Edge:
    match list(item) if isinstance(item, Iterable) and not isinstance(item, str) else None:
        case [u, v]:
            return u, v, {}
        case [u, v, Mapping() as attributes]:
            return u, v, attributes
        case [u, v, str(label)]:
            return u, v, {"label": label}
        case [u, v, numbers.Real() as weight]:
            return u, v, {"weight": weight}
    raise Error(f"expected a pair, perhaps with a weight, a text or a dict, not {item!r}")


def _ids(nodes: Iterable[Hashable]) -> dict[Hashable, str]:
    """A node's text, as a file would have it, unless that is taken or a reader would tidy it."""
    texts = {node: str(node) for node in nodes}
    taken, used, ids = set(texts.values()), set(), {}
    for number, (node, text) in enumerate(texts.items()):
        is_tidy = text.isprintable() and text == text.strip() and 0 < len(text) <= LONGEST_ID
        if text in used or not (is_tidy and unicodedata.is_normalized("NFC", text)):
            text = f"node {number}"
            while text in taken:
                text += "'"
        used.add(text)
        ids[node] = text
    return ids


def _node(node: Hashable, id_: str, attributes: Attributes) -> dict[str, Any]:
    label = {} if id_ == str(node) else {"label": str(node)[:LONGEST_ID]}
    return {**label, **_plain(attributes), "id": id_}


def _plain(attributes: Attributes) -> dict[str, Any]:
    """As JSON can hold them. A missing value is left out."""
    plain: dict[str, Any] = {}
    for name, value in attributes.items():
        if isinstance(value, bool | str):
            plain[str(name)] = value
        elif isinstance(value, numbers.Integral):
            plain[str(name)] = int(value)
        elif isinstance(value, numbers.Real):
            if math.isfinite(value):
                plain[str(name)] = float(value)
        elif value is not None:
            plain[str(name)] = str(value)
    return plain
