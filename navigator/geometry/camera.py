"""Which part of a map is in view."""

from dataclasses import dataclass, replace

import numpy as np

from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Floats

Box = tuple[float, float, float, float]  # left, top, right, bottom


def holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def overlap(first: Box, second: Box) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


@dataclass(frozen=True)
class Camera:
    """`scale` is pixels to one world unit. In both, y runs down."""

    centre: Point
    scale: float
    width: float
    height: float

    @classmethod
    def fitting(cls, box: Box, width: float, height: float, margins: Box = (0, 0, 0, 0)) -> "Camera":
        """The closest view of the whole box that leaves so many pixels free on each side."""
        left, top, right, bottom = box
        across = max(width - margins[0] - margins[2], width / 2, 1) / max(right - left, 1e-9)
        down = max(height - margins[1] - margins[3], height / 2, 1) / max(bottom - top, 1e-9)
        centred = cls(((left + right) / 2, (top + bottom) / 2), min(across, down), width, height)
        return centred.panned((margins[0] - margins[2]) / 2, (margins[1] - margins[3]) / 2)

    def to_pixel(self, point: Point) -> Point:
        (x, y), scale = self.centre, self.scale
        return (point[0] - x) * scale + self.width / 2, (point[1] - y) * scale + self.height / 2

    def to_world(self, pixel: Point) -> Point:
        (x, y), scale = self.centre, self.scale
        return (pixel[0] - self.width / 2) / scale + x, (pixel[1] - self.height / 2) / scale + y

    def pixels(self, points: Floats) -> Floats:
        """`to_pixel` for an array whose last axis is x and y."""
        pixels = np.multiply(points, self.scale, dtype=float, order="C")
        pixels.view(complex)[...] += complex(*self.to_pixel((0, 0)))  # numpy is slow along an axis of two
        return pixels

    def box(self, margin: float = 0) -> Box:
        """The world in view, and so many pixels more."""
        return *self.to_world((-margin, -margin)), *self.to_world((self.width + margin, self.height + margin))

    def sees(self, pixel: Point, margin: float = 0) -> bool:
        return -margin <= pixel[0] <= self.width + margin and -margin <= pixel[1] <= self.height + margin

    def panned(self, right: float, down: float) -> "Camera":
        """With the map moved by so many pixels."""
        centre = self.centre[0] - right / self.scale, self.centre[1] - down / self.scale
        return Camera(centre, self.scale, self.width, self.height)

    def shift_from(self, other: "Camera") -> Point:
        """How many pixels right and down the map has moved since the other camera."""
        return (other.centre[0] - self.centre[0]) * self.scale, (other.centre[1] - self.centre[1]) * self.scale

    def zoomed(self, scale: float, pixel: Point) -> "Camera":
        """At another scale, with the same point of the map under the pixel."""
        x, y = replace(self, scale=scale).to_pixel(self.to_world(pixel))
        return replace(self, scale=scale).panned(pixel[0] - x, pixel[1] - y)

    def resized(self, width: float, height: float) -> "Camera":
        """Showing at least the same world at another size."""
        return Camera(self.centre, self.scale * min(width / self.width, height / self.height), width, height)

    def magnified(self, factor: float) -> "Camera":
        """The same view, counted in pixels that are `factor` times as large."""
        return Camera(self.centre, self.scale / factor, self.width / factor, self.height / factor)
