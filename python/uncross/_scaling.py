"""From one system of coordinates to another, by a scale and a shift."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

Point = tuple[float, float]

# Scales that differ by less than this share do so by rounding alone.
ROUNDING = 1e-3


class Scaling(NamedTuple):
    scale: Point = (1.0, 1.0)
    shift: Point = (0.0, 0.0)

    @staticmethod
    def between(source: Sequence[Point], target: Sequence[Point], *, may_stretch: bool) -> Scaling:
        """The one that takes some points to the same points elsewhere."""
        if not source:
            return Scaling()
        axes = [[[point[axis] for point in it] for axis in (0, 1)] for it in (source, target)]
        old, new = ([pstdev(values) for values in it] for it in axes)
        even = math.hypot(*new) / math.hypot(*old) if any(old) and any(new) else 1.0
        scale = even, even
        if may_stretch and min(old) > ROUNDING * max(old) and all(new):
            own = new[0] / old[0], new[1] / old[1]
            scale = scale if math.isclose(*own, rel_tol=ROUNDING) else own
        x, y = (fmean(axes[1][axis]) - scale[axis] * fmean(axes[0][axis]) for axis in (0, 1))
        return Scaling(scale, (x, y))

    def point(self, x: float, y: float) -> Point:
        return x * self.scale[0] + self.shift[0], y * self.scale[1] + self.shift[1]
