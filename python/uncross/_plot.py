"""Draws a case of a results document into matplotlib axes."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from matplotlib import colors, patches, pyplot
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.text import Text

from ._native import Error

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.backend_bases import RendererBase
    from matplotlib.typing import ColorType

Record = Mapping[str, Any]
Point = tuple[float, float]

INK, LINE, FILL = "#1f2933", "#7b8794", "#e6eef7"
# More names than this, beside dots, would cover each other.
MOST_NAMED_DOTS = 80
DASHES = {"dashed": "--", "dotted": ":"}
# The p of the norm whose unit ball is nearest to a shape. The others are boxes.
NORMS = {"diamond": 1, "ellipse": 2, "circle": 2, "double_circle": 2, "point": 2, "final_point": 2}
BOX_NORM = 20


class ScaledText(Text):
    """A text whose size is in data coordinates, so that it fits its box at any zoom."""

    def __init__(self, at: Point, text: str, height: float, **properties: Any) -> None:
        super().__init__(*at, text, parse_math=False, family="DejaVu Sans", **properties)
        self.height = height

    def draw(self, renderer: RendererBase) -> None:
        (_, low), (_, high) = self.get_transform().transform([(0, 0), (0, self.height)])
        self.set_fontsize(abs(high - low) / renderer.points_to_pixels(1))
        super().draw(renderer)


def by_node(given: Any, nodes: Collection[Any]) -> Mapping[Any, ColorType | None]:
    if isinstance(given, Mapping):
        return given
    if given is None or colors.is_color_like(given):
        return dict.fromkeys(nodes, given)
    if len(given) != len(nodes):
        raise Error(f"node_color: expected one colour, or {len(nodes)}, not {given!r}")
    return dict(zip(nodes, map(colors.to_rgba, given), strict=True))


def plot(
    case: Record,
    ax: Axes | None,
    fills: Mapping[str, ColorType | None],
    edge_color: ColorType | None,
    labels: bool,
) -> Axes:
    ax = ax or pyplot.gca()
    nodes = {node["id"]: node for node in case["nodes"]}
    span = max(_extent(case, "x"), _extent(case, "y"), 1)
    has_boxes = all("box" in node for node in nodes.values())
    em = case["label_size"] if has_boxes else span / (12 + 4 * math.sqrt(len(nodes)))

    def write(at: Point, text: str, size: float = 0.95, **properties: Any) -> None:
        if labels and text:
            properties = {"ha": "center", "va": "center", "color": INK, "zorder": 4, **properties}
            ax.add_artist(ScaledText(at, text, size * em, **properties))

    ends = dict(nodes)
    for cluster in case.get("clusters", []):
        if area := cluster.get("box") or cluster.get("mark"):
            left, top, width, height = area
            is_mark = "box" not in cluster
            look = {"fc": ax.get_facecolor(), "zorder": 3} if is_mark else {"fc": "#00000008"}
            ax.add_patch(patches.Rectangle((left, -top), width, -height, ec=LINE, **look))
            left, top, width, height = cluster.get("title_box", area)
            x, y = left + width / 2, top + height / 2
            write((x, -y), cluster["label"])
            if is_mark:
                ends[cluster["id"]] = {"x": x, "y": y, "box": area}
    _links(ax, case, ends, em, edge_color)
    for label in (label for label in case.get("link_labels", []) if "box" in label):
        left, top, width, height = label["box"]
        backing = {"fc": ax.get_facecolor(), "ec": "none", "pad": 0}
        write((left + width / 2, -top - height / 2), label["text"], 0.8, bbox=backing)
    for id_, node in nodes.items():
        style, (x, y) = node.get("style", {}), (node["x"], -node["y"])
        if style.get("invisible"):
            continue
        own = [*style.get("paint", {}).get("fill", []), node.get("attributes", {}).get("color")]
        fill = next(filter(colors.is_color_like, [fills.get(id_), *own]), None) or FILL
        outline = patches.Polygon(_outline(node, em), fc=fill, ec=INK, lw=0.6, zorder=3)
        ax.add_patch(outline)
        if has_boxes and node.get("shape") not in ("point", "final_point", "bar"):
            is_dark = sum(colors.to_rgb(fill)) < 1.3
            write((x, y), _wrapped(node, em), color="white" if is_dark else INK)
        elif not has_boxes and len(nodes) <= MOST_NAMED_DOTS:
            write((x, y + em), node["label"], 0.8)
    ax.set_aspect("equal")
    ax.autoscale_view()
    ax.set_axis_off()
    return ax


def _extent(case: Record, axis: str) -> float:
    values = [node[axis] for node in case["nodes"]]
    return float(max(values) - min(values))


def _lines(case: Record) -> Iterator[tuple[Record, list[Point]]]:
    """Each line, with its points from its own `from` to its own `to`."""
    for link in [*case["links"], *case.get("loops", [])]:
        points = [(float(x), float(-y)) for x, y in link.get("points", [])]
        if len(points) > 1:
            yield link, points


def _links(
    ax: Axes, case: Record, nodes: Mapping[str, Record], em: float, color: ColorType | None
) -> None:
    routes, inks, dashes, heads, head_inks = [], [], [], [], []
    for line, points in _lines(case):
        pen = line.get("style", {}).get("pen", {})
        routes.append(points)
        inks.append(color or pen.get("color", LINE))
        dashes.append(DASHES.get(pen.get("dash"), "-"))
        ends = [(points, line["to"]), (points[::-1], line["from"])]
        for route, end in ends[: {"forward": 1, "both": 2}.get(line.get("direction", ""), 0)]:
            # A route to a frame ends on it, so nothing covers its last point.
            bare = {"x": route[-1][0], "y": -route[-1][1], "box": [0, 0, 0, 0]}
            heads.append(_arrowhead(route, nodes.get(end, bare), em))
            head_inks.append(inks[-1])
    if routes:
        ax.add_collection(LineCollection(routes, colors=inks, linestyles=dashes, lw=0.9, zorder=2))
    if heads:
        ax.add_collection(PolyCollection(heads, facecolors=head_inks, lw=0, zorder=2))


def _reach(node: Record, em: float, dx: float, dy: float) -> float:
    """1 where an offset from the node's place is on its outline, and less inside."""
    width, height = node["box"][2:] if "box" in node else (0.8 * em, 0.8 * em)
    norm = NORMS.get(node.get("shape", ""), BOX_NORM) if "box" in node else 2
    shares = abs(2 * dx / (width or 1)), abs(2 * dy / (height or 1))
    return float((shares[0] ** norm + shares[1] ** norm) ** (1 / norm))


def _outline(node: Record, em: float) -> list[Point]:
    width, height = node["box"][2:] if "box" in node else (1, 1)
    angles = (math.tau * step / 96 for step in range(96))
    offsets = [(width * math.cos(angle), height * math.sin(angle)) for angle in angles]
    reaches = ((dx, dy, _reach(node, em, dx, dy) or 1) for dx, dy in offsets)
    return [(node["x"] + dx / reach, -node["y"] + dy / reach) for dx, dy, reach in reaches]


def _arrowhead(route: Sequence[Point], node: Record, em: float) -> list[Point]:
    """A triangle whose tip is where the route enters the node's outline."""

    def is_inside(point: Point) -> bool:
        return _reach(node, em, point[0] - node["x"], point[1] + node["y"]) < 1

    last = max((at for at, point in enumerate(route[:-1]) if not is_inside(point)), default=0)
    (x, y), tip = route[last], route[last + 1]
    length = math.dist((x, y), tip) or 1
    dx, dy = (tip[0] - x) / length * 0.6 * em, (tip[1] - y) / length * 0.6 * em
    for _ in range(20):
        middle = (x + tip[0]) / 2, (y + tip[1]) / 2
        (x, y), tip = ((x, y), middle) if is_inside(middle) else (middle, tip)
    return [tip, (x - dx + dy * 0.4, y - dy - dx * 0.4), (x - dx - dy * 0.4, y - dy + dx * 0.4)]


def _wrapped(node: Record, em: float) -> str:
    """Breaks a name between words where its box, at about 0.55 em a letter, is too narrow."""
    most = max(1, round(node["box"][2] / (0.55 * em)))
    lines = (
        textwrap.fill(line, most, break_long_words=False) for line in node["label"].split("\n")
    )
    return "\n".join(lines)
