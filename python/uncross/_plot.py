"""Hands the shapes of a picture to matplotlib. The library has settled every one of them."""

from __future__ import annotations

import base64
import io
import warnings
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy
from matplotlib import colors, image, patches, pyplot, rc_context
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from ._native import Error
from ._scaling import Point, Scaling

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.backend_bases import RendererBase

Record = Mapping[str, Any]

STEPS = {
    "M": Path.MOVETO,
    "L": Path.LINETO,
    "Q": Path.CURVE3,
    "C": Path.CURVE4,
    "Z": Path.CLOSEPOLY,
}
TEXT_LAYERS = ("labels", "texts", "titles")
# In inches, as `size` takes them.
LEAST_SIDE = 0.5
# That of matplotlib's lines, which lie above its images and patches.
ZORDER = 2


def points_per_unit(to_screen: Transform, renderer: RendererBase) -> float:
    (low, _), (high, _) = to_screen.transform([(0, 0), (1, 0)])
    return float(abs(high - low) / renderer.points_to_pixels(1))


class Shapes(PathCollection):
    """One layer. Its lines grow and shrink with the axes, as the rest of the picture does."""

    def __init__(self, shapes: Sequence[Record], to_data: Affine2D, ax: Axes) -> None:
        strokes = [shape["stroke"] or ("none", 0, None) for shape in shapes]
        super().__init__(
            [
                Path(to_data.transform(it["points"]), [STEPS[step] for step in it["steps"]])
                for it in shapes
            ],
            facecolors=[shape["fill"] or "none" for shape in shapes],
            edgecolors=[color for color, _, _ in strokes],
            capstyle="round",
            joinstyle="round",
            snap=False,
            zorder=ZORDER,
        )
        self.to_screen = to_data + ax.transData
        self.widths = numpy.array([width for _, width, _ in strokes])
        self.dashes = [
            (0, tuple(length / width for length in dashes) if dashes else None)
            for _, width, dashes in strokes
        ]

    def draw(self, renderer: RendererBase) -> None:
        with rc_context({"lines.scale_dashes": True}):
            self.set_linewidth(list(self.widths * points_per_unit(self.to_screen, renderer)))
            self.set_linestyle(self.dashes)  # type: ignore[arg-type]
        super().draw(renderer)


class UnseenText(Text):
    """Lies over the shapes of its letters, so that a PDF or an SVG file can be searched."""

    def __init__(self, text: str, at: Point, size: float, to_data: Affine2D, ax: Axes) -> None:
        x, y = to_data.transform(at)
        super().__init__(x, y, text, alpha=0, parse_math=False, usetex=False, in_layout=False)
        self.to_screen, self.size = to_data + ax.transData, size

    def draw(self, renderer: RendererBase) -> None:
        if not isinstance(renderer, RendererAgg):
            self.set_fontsize(self.size * points_per_unit(self.to_screen, renderer))
            with warnings.catch_warnings():
                # No one sees a letter that matplotlib's font lacks.
                warnings.simplefilter("ignore", UserWarning)
                super().draw(renderer)


def axes(ax: Axes | None) -> Axes:
    return ax or pyplot.gca()


def size_of(ax: Axes) -> str:
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    width, height = (max(side / ax.figure.dpi, LEAST_SIDE) for side in box.size)
    return f"{width:.6f}x{height:.6f}in"


def css(color: Any) -> str:
    return colors.to_hex(color)


def by_node(given: Any, nodes: Collection[Any]) -> dict[Any, str]:
    if hasattr(given, "items"):
        return {node: css(color) for node, color in given.items() if color is not None}
    if colors.is_color_like(given):
        return dict.fromkeys(nodes, css(given))
    if len(given) != len(nodes):
        raise Error(f"node_color: expected one colour, or {len(nodes)}, not {given!r}")
    return dict(zip(nodes, map(css, given), strict=True))


def plot(picture: Record, places: Sequence[Point], ax: Axes, labels: bool) -> Axes:
    """`places` are the data coordinates of the picture's nodes."""
    scaling = Scaling.between([(x, -y) for x, y in picture["centres"]], places, may_stretch=True)
    to_data = Affine2D().scale(scaling.scale[0], -scaling.scale[1]).translate(*scaling.shift)
    (left, top), (right, bottom) = to_data.transform([(0, 0), picture["size"]])
    was_empty = not ax.has_data()
    # White paper would hide a map that the axes hold already.
    if picture["background"] not in (None, "#ffffff"):
        size = right - left, top - bottom
        ax.add_patch(patches.Rectangle((left, bottom), *size, color=picture["background"], lw=0))
    for layer in picture["layers"]:
        if labels or layer["name"] not in TEXT_LAYERS:
            _add_layer(layer, to_data, ax)
    ax.set_aspect(scaling.scale[0] / scaling.scale[1])
    if was_empty:
        ax.set(xlim=(left, right), ylim=(bottom, top))
    else:
        ax.autoscale_view()
    ax.set_axis_off()
    return ax


def _add_layer(layer: Record, to_data: Affine2D, ax: Axes) -> None:
    if layer["shapes"]:
        shapes = Shapes(layer["shapes"], to_data, ax)
        shapes.set_gid(layer["name"])
        ax.add_collection(shapes)
    for url, corners in layer["images"]:
        header, content = url.split(",")
        kind = header.removeprefix("data:image/").removesuffix(";base64")
        (left, top), (right, bottom) = to_data.transform(corners)
        shown = image.AxesImage(
            ax, extent=(left, right, bottom, top), origin="upper", zorder=ZORDER
        )
        shown.set_data(image.imread(io.BytesIO(base64.b64decode(content)), format=kind))
        ax.add_image(shown)
    for text, at, size in layer["texts"]:
        ax.add_artist(UnseenText(text, at, size, to_data, ax))
