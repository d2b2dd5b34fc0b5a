"""The circuit's fixed layout, across for a desk and down for a phone.

All words stand inside the boxes, and wires run only in the gaps between them, so no wire can cross a label.
"""

from dataclasses import dataclass

from gatescope.sessions.queries.circuit import LAYERS, Edge

_Point = tuple[float, float]
"""Along the flow, and across it."""
_PLACES = {node: (layer, at) for layer, nodes in enumerate(LAYERS.values()) for at, node in enumerate(nodes)}
_SLOTS = ((0, 1, 2, 3, 4), (1.2, 2.8), (0, 1, 2, 3, 4), (0, 1, 2, 3))
CALLED = ("subagent", *LAYERS["actions"])
_CLEAR = 3
"""Between a box and the tip of an arrow."""


@dataclass(frozen=True)
class Layout:
    """The sizes of the circuit's boxes and gaps, for one shape of screen."""

    name: str
    length: int
    breadth: int
    """Of a box, along the flow and across it."""
    gap: int
    spacing: int
    margin: int
    """For the names of the layers."""

    @property
    def is_wide(self) -> bool:
        return self.name == "wide"

    @property
    def size(self) -> _Point:
        along = len(LAYERS) * (self.length + self.gap) - self.gap
        return self._turned((along + 2, self.margin + 5 * (self.breadth + self.spacing) - self.spacing + 2))

    @property
    def box(self) -> _Point:
        return self._turned((self.length, self.breadth))

    @property
    def layers(self) -> dict[str, float]:
        """Where each begins, along the flow."""
        return {layer: self._corner(nodes[0])[0] for layer, nodes in LAYERS.items()}

    @property
    def corners(self) -> dict[str, _Point]:
        return {node: self._turned(self._corner(node)) for node in _PLACES}

    def paths(self, edge: Edge) -> list[str]:
        """The way out, and for a round trip the way back."""
        if edge.source == "subagent" and _PLACES[edge.target][0] == 1:
            return []
        shifts = (-5, 5) if edge.round_trip else (0,)
        ways = [self._way(edge, shift) for shift in shifts]
        return [self._path(way[::-1] if back else way) for back, way in enumerate(ways)]

    def _way(self, edge: Edge, shift: int) -> list[_Point]:
        (a, b), (c, d) = self._corner(edge.source), self._corner(edge.target)
        if a == c:
            middle, start, end = a + self.length / 2 + 2 * shift, b + self.breadth + _CLEAR, d - _CLEAR
            return [(middle, start), (middle, start + 1), (middle, end - 1), (middle, end)]
        start, end = a + self.length + _CLEAR, c - _CLEAR
        leaves, arrives = b + self._port(edge.target) + shift / 2, d + self._port(edge.source) + shift
        return [(start, leaves), ((start + end) / 2, leaves), ((start + end) / 2, arrives), (end, arrives)]

    def _port(self, other: str) -> float:
        """Each node at the far end has its own place on a box's side, so that wires do not merge."""
        layer, at = _PLACES[other]
        return self.breadth * (0.04 + 0.92 * (at + 0.5) / len(_SLOTS[layer]))

    def _corner(self, node: str) -> _Point:
        layer, at = _PLACES[node]
        return 1 + layer * (self.length + self.gap), self.margin + _SLOTS[layer][at] * (
            self.breadth + self.spacing
        )

    def _turned(self, point: _Point) -> _Point:
        along, across = round(point[0], 1), round(point[1], 1)
        return (along, across) if self.is_wide else (across, along)

    def _path(self, way: list[_Point]) -> str:
        start, *curve = (",".join(map(str, self._turned(point))) for point in way)
        return f"M{start} C{' '.join(curve)}"


LAYOUTS = (Layout("wide", 188, 64, 118, 16, 30), Layout("narrow", 72, 66, 62, 4, 20))
