"""Drawings and walks, and their pictures."""

from __future__ import annotations

import base64
import html
import json
import os
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._data import with_data
from ._notices import warn
from ._options import Options, accepted, merged, only
from ._scaling import Point, Scaling

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.typing import ColorType


class Box(NamedTuple):
    """A rectangle by its lower left corner, as matplotlib takes it."""

    x: float
    y: float
    width: float
    height: float


class Line(NamedTuple):
    """A drawn link or loop. An end is a node, or the id of a cluster."""

    tail: Any
    head: Any
    points: list[Point]


class Label(NamedTuple):
    """A text on the line from `tail` to `head`, or beside a node, which is then both ends."""

    tail: Any
    head: Any
    text: str
    box: Box


class Hotspot(NamedTuple):
    """A cluster of crossings: its cell in the picture's atlas, its count and its links."""

    cell: str
    crossings: int
    links: list[tuple[Hashable, Hashable]]


class Solution:
    """What drawings and walks share. Options given when solving are the defaults of pictures."""

    def __init__(self, native: _native.Drawing | _native.Walk, pictures: Mapping[str, Any]) -> None:
        self._solution = native
        self._pictures = pictures

    def save(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Writes the format that the extension names.

        That is svg, png, pdf or json (a results document); dot, graphml or gexf for a drawing; or
        gif for a walk.
        """
        solution, options = self._styled(options)
        warn(_native.save(solution, path, options))

    def encode(self, extension: str, **options: Any) -> bytes:
        """The bytes that `save` would write to a file with this extension."""
        solution, options = self._styled(options)
        content, notices = _native.encode(solution, extension, options)
        warn(notices)
        return content

    def _styled(self, options: Options) -> tuple[_native.Drawing | _native.Walk, Options]:
        """What to make a picture of, and all the options for it."""
        return self._solution, only(
            merged(self._pictures, accepted(options, "pictures")), "pictures"
        )

    def _repr_html_(self) -> str:
        # Inside an image, its ids, styles and fonts cannot disturb those of other pictures.
        data = base64.b64encode(self.encode("svg")).decode()
        source, alt = f"data:image/svg+xml;base64,{data}", html.escape(repr(self))
        return f'<img src="{source}" alt="{alt}" style="max-width: 100%">'


class Drawing(Solution):
    """A network with a place for every node and a route for every link. `uncross.draw` makes one.

    Coordinates have y upwards. Nodes are the caller's own objects, or else the ids in the file.
    """

    def __init__(
        self,
        native: _native.Drawing,
        pictures: Mapping[str, Any],
        ids: Mapping[Hashable, str] | None = None,
        edges: Sequence[tuple[Hashable, Hashable]] = (),
        scaling: Scaling | None = None,
    ) -> None:
        super().__init__(native, pictures)
        self._native = native
        self._ids = ids or {}
        self._edges = edges
        self._scaling = scaling or Scaling()
        self._nodes = {id_: node for node, id_ in self._ids.items()}

    @property
    def crossings(self) -> int:
        """The number of places where two links meet, counted from the coordinates."""
        return self._native.crossings

    @property
    def lower_bound(self) -> int:
        """No drawing of this network, of any kind, has fewer crossings."""
        return self._native.lower_bound

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no drawing has fewer crossings."""
        return self._native.optimal

    @cached_property
    def proof(self) -> list[tuple[int, list[list[Any]]]]:
        """Subdivisions of K5 and K3,3, each as its weight and its paths of nodes.

        Empty unless they give the whole `lower_bound`, as they mostly do with `prove=True`.
        """
        return [
            (weight, [[self._node(id_) for id_ in path] for path in paths])
            for weight, paths in self._native.proof()
        ]

    def prove(self, **options: Any) -> Drawing:
        """The same drawing, after working on its lower bound. It takes the options of a search."""
        native = _native.prove(self._native, only(accepted(options, "search"), "search"))
        return Drawing(native, self._pictures, self._ids, self._edges, self._scaling)

    @property
    def stress(self) -> float:
        """How far the distances are from those along the links."""
        return float(self._case["stress"])

    @property
    def layout(self) -> str | None:
        """`curved`, `straight`, `layered` or `fixed`; `None` for the drawing of another program."""
        return self._native.layout

    @cached_property
    def pos(self) -> dict[Any, Point]:
        """The place of each node, in the order of the caller's graph."""
        places = {self._node(id_): self._point(place) for id_, place in self._native.nodes()}
        return {node: places[node] for node in self._ids if node in places} | places

    @cached_property
    def boxes(self) -> dict[Any, Box]:
        """The box around each node's shape. Empty if the nodes are dots."""
        nodes = (node for node in self._case["nodes"] if "box" in node)
        boxes = {self._node(node["id"]): self._box(node["box"]) for node in nodes}
        return {node: boxes[node] for node in self.pos if node in boxes}

    @cached_property
    def lines(self) -> list[Line]:
        """Every line that is drawn, with the loops last. A pair of nodes may have several."""
        return [
            Line(*self._ends(line), [self._point(point) for point in line.get("points", [])])
            for line in [*self._case["links"], *self._case.get("loops", [])]
        ]

    @cached_property
    def labels(self) -> list[Label]:
        """The texts on links and beside nodes."""
        beside = (
            {"from": node["id"], "to": node["id"], "box": node["label_box"]}
            | node["style"]["outside_label"]
            for node in self._case["nodes"]
            if "label_box" in node
        )
        labels = [*self._case.get("link_labels", []), *beside]
        return [
            Label(*self._ends(it), it["text"], self._box(it["box"])) for it in labels if "box" in it
        ]

    @cached_property
    def frames(self) -> dict[str, Box]:
        """By id, each cluster's frame, or else the mark at which links to it end."""
        areas = (
            (it["id"], it.get("box") or it.get("mark")) for it in self._case.get("clusters", [])
        )
        return {id_: self._box(area) for id_, area in areas if area}

    @cached_property
    def routes(self) -> dict[tuple[Any, Any], list[Point]]:
        """The points of the first line of each link `(u, v)`, from `u` to `v`."""
        routes: dict[tuple[Any, Any], list[Point]] = {}
        for tail, head, points in self.lines:
            routes.setdefault((tail, head), points)
        if self._edges:
            # A link that is hidden, or lighter than `min_weight`, has no line.
            drawn = (edge for edge in self._edges if edge in routes or edge[::-1] in routes)
            routes = {(u, v): routes.get((u, v)) or routes[v, u][::-1] for u, v in drawn}
        return {
            (u, v): route or [self.pos[u]]
            for (u, v), route in routes.items()
            if route or u in self.pos
        }

    @cached_property
    def hotspots(self) -> list[Hotspot]:
        """The clusters of crossings that a picture colours, the one with the most first."""
        return [
            Hotspot(cell, crossings, [(self._node(u), self._node(v)) for u, v in links])
            for cell, crossings, links in self._native.hotspots()
        ]

    def plot(
        self,
        ax: Axes | None = None,
        *,
        node_color: ColorType | Sequence[ColorType] | Mapping[Any, ColorType] | None = None,
        edge_color: ColorType | None = None,
        labels: bool = True,
        **options: Any,
    ) -> Axes:
        """Paints what `save` would into matplotlib axes, by default the current ones.

        It takes the options of `save`. The picture is clean and has the size of the axes, unless
        they say otherwise. Its coordinates are those of `pos`.

        `node_color` is one colour, or one for each node: by node, or in the order of `pos`.
        """
        from . import _plot

        ax = _plot.axes(ax)
        if node_color is not None:
            options["color_by"] = self._own_colors() | _plot.by_node(node_color, self.pos)
        if edge_color is not None and self.lines:
            ends = (line[:2] for line in self.lines)
            both = [pair for u, v in ends for pair in [(u, v), (v, u)]]
            options["color_links_by"] = dict.fromkeys(both, _plot.css(edge_color))
        usual = {"size": _plot.size_of(ax), "clean": True} | ({} if labels else {"names": 0})
        if not labels and self.boxes:
            usual["node_style"] = "boxes"
        native, options = self._styled(options)
        content, notices = _native.display_list(native, usual | options)
        warn(notices)
        places = [self._point(place) for _, place in self._native.nodes()]
        return _plot.plot(json.loads(content), places, ax, labels)

    def __repr__(self) -> str:
        return f"<uncross.Drawing of {len(self.pos)} nodes with {self.crossings} crossings>"

    @cached_property
    def _case(self) -> dict[str, Any]:
        case: dict[str, Any] = json.loads(_native.encode(self._native, "json", {})[0])["cases"][0]
        return case

    def _ends(self, line: Mapping[str, Any]) -> tuple[Any, Any]:
        return self._node(line["from"]), self._node(line["to"])

    def _node(self, id_: str) -> Any:
        return self._nodes.get(id_, id_)

    def _styled(self, options: Options) -> tuple[_native.Drawing, Options]:
        native, options = with_data(self._native, self._ids, accepted(options, "pictures"))
        return native, only(merged(self._pictures, options), "pictures")

    def _own_colors(self) -> dict[Any, str]:
        attributes = ((it["id"], it.get("attributes", {})) for it in self._case["nodes"])
        return {self._node(id_): own["color"] for id_, own in attributes if "color" in own}

    def _point(self, point: list[int]) -> Point:
        return self._scaling.point(point[0], -point[1])

    def _box(self, area: list[int]) -> Box:
        left, top, width, height = area
        scale, _ = self._scaling.scale
        return Box(*self._point([left, top + height]), scale * width, scale * height)


class Walk(Solution):
    """A grid of letters, and a chess king's walk that spells a phrase. `uncross.fold` makes one."""

    def __init__(self, native: _native.Walk, pictures: Mapping[str, Any]) -> None:
        super().__init__(native, pictures)
        self._native = native

    @property
    def area(self) -> int:
        """The number of cells in the grid."""
        return self._native.area

    @property
    def lower_bound(self) -> int:
        """No grid for this phrase has a smaller area."""
        return self._native.lower_bound

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no grid is smaller."""
        return self._native.optimal

    @property
    def rows(self) -> list[str]:
        """The grid from the top down, in upper case, with `.` for an empty cell."""
        return self._native.rows

    @property
    def cells(self) -> list[tuple[int, int]]:
        """The row and column in `rows` of each letter in turn."""
        cells = self._native.cells
        left, top = (min(cell[axis] for cell in cells) for axis in (0, 1))
        return [(y - top, x - left) for x, y in cells]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"<uncross.Walk of area {self.area}>"
