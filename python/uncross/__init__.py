"""Draws networks with the fewest crossings, and folds phrases into the smallest letter grids.

>>> import uncross
>>> drawing = uncross.draw([(house, well) for house in "ABC" for well in (1, 2, 3)])
>>> drawing.crossings, drawing.optimal
(1, True)
"""

from ._functions import draw, fold, layout, load, report
from ._native import Error, __version__
from ._notices import Notice
from ._solutions import Box, Drawing, Hotspot, Label, Line, Walk

__all__ = [
    "Box",
    "Drawing",
    "Error",
    "Hotspot",
    "Label",
    "Line",
    "Notice",
    "Walk",
    "__version__",
    "draw",
    "fold",
    "layout",
    "load",
    "report",
]
