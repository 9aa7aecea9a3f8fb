"""A large picture of a world or a star, for a card."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage

from navigator.campaign.parts.shapes import Floats
from navigator.render.draw.worlds import Look, look_of

_FILL = 0.9  # of the picture's width; its air takes the rest
_SUN = np.array([-0.62, -0.36, 0.70])


@lru_cache(8)
def globe(kind: str, atmosphere: str, seed: int, side: int, water: int | None = None) -> QImage:
    look = look_of(kind, atmosphere, seed % 10, water)
    sphere = _Sphere(side, seed)
    colours, wet = _surface(look, sphere)
    if look.cloud:
        swirled = sphere.points * (1, 2.2, 1) + 0.22 * sphere.noise(2.5, 3)[:, None]
        cloud = sphere.noise(2.6, 6, swirled)
        cover = _step(cloud, np.quantile(cloud, 1 - look.cloud), 0.3) * 0.92
        colours, wet = _mixed(colours, "#f6f9ff", cover), wet * (1 - cover)
    facing = sphere.points @ _SUN
    halfway = (_SUN + np.array([0, 0, 1])) / np.linalg.norm(_SUN + np.array([0, 0, 1]))
    colours = colours * (0.05 + 1.02 * np.clip(facing * 0.95 + 0.08, 0, 1) ** 0.8)[:, None]
    colours += (0.35 * wet * np.clip(sphere.points @ halfway, 0, 1) ** 60)[:, None]
    if look.air:
        colours = _mixed(colours, look.air, (1 - sphere.points[:, 2]) ** 2.6 * np.clip(facing + 0.45, 0, 1) * 0.85)
    return sphere.image(colours, look.air, lit=True)


@lru_cache(4)
def sun(shade: str, seed: int, side: int) -> QImage:
    sphere = _Sphere(side, seed)
    colours = _mixed(
        np.tile(_rgb(shade), (len(sphere.points), 1)),
        "#ffffff",
        np.clip(0.75 * sphere.points[:, 2] ** 1.5 + 0.13 * sphere.noise(14, 3), 0, 1),
    )
    return sphere.image(colours, shade, lit=False)


class _Sphere:
    def __init__(self, side: int, seed: int) -> None:
        self._side = side
        self._random = np.random.default_rng(seed)
        self._y, self._x = (np.mgrid[:side, :side] + 0.5 - side / 2) / (side / 2 * _FILL)
        self._reach = np.hypot(self._x, self._y)
        self._inside = self._reach < 1 + 2 / side
        x, y = self._x[self._inside], self._y[self._inside]
        self.points = np.column_stack([x, y, np.sqrt(np.clip(1 - x * x - y * y, 0, 1))])

    def noise(self, waves: float, octaves: int, points: Floats | None = None) -> Floats:
        """About −1 to 1."""
        from scipy.ndimage import map_coordinates

        at = (self.points if points is None else points).T
        total = np.zeros(len(self.points))
        for octave in range(octaves):
            lattice = self._random.uniform(-1, 1, (16, 16, 16))
            scaled = at * waves * 2.03**octave + self._random.uniform(0, 16, (3, 1))
            cell = np.floor(scaled)
            eased = cell + (scaled - cell) ** 2 * (3 - 2 * (scaled - cell))
            total += map_coordinates(lattice, eased, order=1, mode="grid-wrap") * 0.56**octave
        return total

    def craters(self) -> Floats:
        relief = np.zeros(len(self.points))
        for centre, size in zip(
            self._random.normal(size=(70, 3)), 0.025 + 0.16 * self._random.random(70) ** 4, strict=True
        ):
            centre[2] = abs(centre[2])
            centre /= np.linalg.norm(centre)
            near = np.flatnonzero(self.points @ centre > 1 - (1.3 * size) ** 2 / 2)
            offset = (self.points[near] - centre) / size
            far = np.linalg.norm(offset, axis=1)
            sunward = offset @ _SUN
            relief[near] += sunward * (
                0.2 * np.exp(-(((far - 1.1) / 0.1) ** 2)) - 0.34 * np.exp(-(((far - 0.8) / 0.2) ** 2))
            ) - 0.07 * (far < 1)
        return relief

    def image(self, colours: Floats, air: str, *, lit: bool) -> QImage:
        side = self._side
        pixels = np.zeros((side, side, 4))
        if air:
            sunward = np.clip((self._x * _SUN[0] + self._y * _SUN[1]) + 0.5, 0.04, 1) if lit else 1.0
            halo = np.clip(1 - (self._reach - 1) / (1 / _FILL - 1), 0, 1) ** (5 if lit else 2) * sunward * 0.75
            pixels[..., :3], pixels[..., 3] = _rgb(air) * halo[..., None], halo
        edge = np.clip((1 - self._reach[self._inside]) * side / 2 * _FILL + 0.5, 0, 1)[:, None]
        pixels[self._inside] += edge * (
            np.column_stack([np.clip(colours, 0, 1), np.ones(len(edge))]) - pixels[self._inside]
        )
        data = (pixels * 255).round().astype(np.uint8)
        return QImage(data.tobytes(), side, side, QImage.Format.Format_RGBA8888_Premultiplied).copy()


def _surface(look: Look, sphere: _Sphere) -> tuple[Floats, Floats]:
    """Each point's colour, and how much it shines."""
    latitude = sphere.points[:, 1] * 0.96 + sphere.points[:, 0] * 0.2
    low = np.tile(_rgb(look.low), (len(sphere.points), 1))
    if look.banded:
        across = latitude + 0.035 * sphere.noise(4, 5, sphere.points * (1, 3, 1))
        bands = sphere.noise(7, 3, np.column_stack([across * 0, across, across * 0]))
        return _mixed(low, look.high, np.clip(0.55 + bands * 0.75, 0, 1)), np.zeros(len(low))
    height = sphere.noise(1.7, 7)
    shore = float(np.quantile(height, look.sea))
    land = _step(height, shore, 0.45 if look.cratered else 0.02)
    upland = _mixed(
        np.tile(_rgb(look.high), (len(low), 1)),
        "#b89f70",
        np.clip((height - shore) * (0 if look.cratered else 1.3), 0, 0.8),
    )
    colours = (
        low * np.clip(1 + (height - shore) * 0.45, 0.6, 1.1)[:, None] * (1 - land[:, None]) + upland * land[:, None]
    )
    colours *= (1 + 0.1 * land * sphere.noise(16, 3) + (sphere.craters() if look.cratered else 0))[:, None]
    ice = _step(np.abs(latitude) + 0.09 * height, 1 - look.ice, 0.03) if look.ice else np.zeros(len(low))
    return _mixed(colours, "#f2f7ff", ice), (1 - land) * (1 - ice) * (not look.cratered)


def _rgb(shade: str) -> Floats:
    colour = QColor(shade)
    return np.array([colour.redF(), colour.greenF(), colour.blueF()])


def _mixed(colours: Floats, shade: str, shares: Floats) -> Floats:
    return colours + (_rgb(shade) - colours) * shares[:, None]


def _step(values: Floats, at: float, width: float) -> Floats:
    share = np.clip((values - at) / width + 0.5, 0, 1)
    return np.asarray(share * share * (3 - 2 * share))
