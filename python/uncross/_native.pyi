import os
from collections.abc import Sequence
from typing import Any, TypeAlias, final

_Path: TypeAlias = str | os.PathLike[str]
_Options: TypeAlias = dict[str, Any]
_Warnings: TypeAlias = list[tuple[str, str]]

__all__ = [
    "Drawing",
    "Error",
    "Network",
    "Walk",
    "__version__",
    "draw",
    "encode",
    "fold",
    "group",
    "load",
    "read",
    "report",
    "run_command",
    "save",
]
__version__: str

class Error(ValueError): ...

@final
class Network: ...

@final
class Drawing:
    @property
    def crossings(self) -> int: ...
    @property
    def lower_bound(self) -> int: ...
    @property
    def optimal(self) -> bool: ...
    @property
    def layout(self) -> str | None: ...
    @property
    def warnings(self) -> _Warnings: ...
    def nodes(self) -> list[tuple[str, list[int]]]: ...
    def hotspots(self) -> list[tuple[str, int, list[list[str]]]]: ...

@final
class Walk:
    @property
    def area(self) -> int: ...
    @property
    def lower_bound(self) -> int: ...
    @property
    def optimal(self) -> bool: ...
    @property
    def rows(self) -> list[str]: ...
    @property
    def cells(self) -> list[list[int]]: ...

def group(name: str) -> str | None: ...
def read(path: _Path, content: bytes | None, keywords: _Options) -> tuple[Network, _Warnings]: ...
def load(path: _Path) -> Drawing: ...
def draw(network: Network, like: Drawing | None, keywords: _Options) -> Drawing: ...
def fold(phrase: str, keywords: _Options) -> Walk: ...
def encode(
    solution: Drawing | Walk, extension: str, keywords: _Options
) -> tuple[bytes, _Warnings]: ...
def save(solution: Drawing | Walk, path: _Path, keywords: _Options) -> _Warnings: ...
def report(
    cases: Sequence[tuple[str, Network | Drawing | Walk]],
    paths: Sequence[_Path],
    folder: _Path,
    baseline: _Path | None,
    like: Drawing | None,
    keywords: _Options,
) -> _Warnings: ...
def run_command(arguments: Sequence[str]) -> int: ...
