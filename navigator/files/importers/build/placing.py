"""From each file's own units to parsecs, with y running down and the grid where the file has it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from navigator.campaign.fields import FAR, Point
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.space.grids import column_letters
from navigator.errors import NavigatorError
from navigator.files.importers.build.draft import Draft, Frame, Grid, Star
from navigator.files.importers.build.flatten import flatten
from navigator.files.importers.build.grid_fit import Fit, fit_grid
from navigator.files.importers.build.layout import laid_out, sunflower
from navigator.files.importers.choices import Choices
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read.cells import Cell
from navigator.progress import Progress
from navigator.travel.ruleset import Interstellar

# A map whose stars are within this factor of the ruleset's spacing is taken to be in parsecs already.
_NEAR_ENOUGH = 5
_INSIDE = 1e-4  # of a square, from its edge


class Transform(NamedTuple):
    scale: float = 1.0
    up: bool = False
    shift: Point = (0.0, 0.0)

    def __call__(self, points: Floats) -> Floats:
        moved: Floats = points * (self.scale, -self.scale if self.up else self.scale) + self.shift
        # A scale of 0.1 would leave 0.30000000000000004 for the GM to read.
        return moved if self.scale == 1 else moved.round(8 - math.floor(math.log10(np.abs(moved).max(initial=1))))


class Placing:
    """Its constructor brings every star that has a position or a square to its place in parsecs."""

    def __init__(self, draft: Draft, ruleset: Interstellar, choices: Choices) -> None:
        self._draft, self._ruleset, self._choices = draft, ruleset, choices
        settings = draft.into.settings
        kept = settings.grid != "none" and draft.into.systems
        self.grid = Grid(settings.grid, settings.grid_size, settings.grid_origin) if kept else None
        self.plane = ""  # of a map with three dimensions
        self.transforms: dict[Frame, Transform] = {}
        frames: dict[Frame, list[Star]] = defaultdict(list)
        for star in draft.stars:
            if star.frame:
                frames[star.frame].append(star)
        # Positions come first, since they say where the grid lies.
        for frame, stars in sorted(frames.items(), key=lambda pair: pair[0].measure != "plane"):
            if frame.measure == "hexes":
                self._place_hexes(frame, stars)
            elif placed := [star for star in stars if star.at]:
                self._place_plane(frame, placed)
        self._place_squares([star for star in draft.stars if star.cell and not star.at])

    def to_parsecs(self, frame: Frame, points: Sequence[Point], where: Where) -> Floats:
        """Lines and outlines that came without systems are taken as they are, or at the scale chosen."""
        up = self._choices.up if self._choices.up is not None else bool(frame.up)
        unfitted = Transform(self._choices.scale or 1.0, up)
        if frame.measure == "hexes" and self.grid:
            unfitted = Transform(self.grid.size, False, self.grid.origin)
        planes = [known for other, known in self.transforms.items() if other.measure == frame.measure]
        moved = self.transforms.get(frame, planes[0] if planes else unfitted)(np.array(points, float).reshape(-1, 2))
        check_near(np.abs(moved).max(initial=0), where)
        return moved

    def _move(self, frame: Frame, stars: list[Star], transform: Transform) -> None:
        self.transforms[frame] = transform
        points = [star.at or (0.0, 0.0) for star in stars]
        farthest = stars[int(np.abs(points).max(axis=1).argmax())]
        for star, (x, y) in zip(stars, self.to_parsecs(frame, points, farthest.where).tolist(), strict=True):
            star.at, star.frame = (x + 0.0, y + 0.0), None

    def _suited(self, points: Floats) -> float:
        """A round scale that puts neighbours about as far apart as the ruleset expects."""
        exact = self._ruleset.spacing / (spacing_of(points) or self._ruleset.spacing)
        if 1 / _NEAR_ENOUGH <= exact <= _NEAR_ENOUGH:
            return 1.0
        power = math.floor(math.log10(exact))
        return min((float(f"{lead}e{power}") for lead in (1, 2, 5, 10)), key=lambda one: abs(math.log(one / exact)))

    def _cell_size(self, kind: str, otherwise: float) -> float:
        if self.grid and self.grid.kind == kind:
            return self.grid.size
        return self._ruleset.grid[1] if self._ruleset.grid[0] == kind else otherwise

    def _place_plane(self, frame: Frame, stars: list[Star]) -> None:
        self.plane = flatten(self._draft, stars, self._choices.plane or frame.plane) or self.plane
        points, chosen, guess = np.array([star.at for star in stars]), self._choices, self._draft.guess
        fit = self._fit(stars)
        up = next((one for one in (chosen.up, fit and fit.up, frame.up) if one is not None), None)
        if up is None:
            up = bool(points[:, 1].min() < 0)  # a picture's pixels are never negative
            guess(f"Y was taken to point {'up' if up else 'down'} the map (--y).")
        if fit and fit.up is not None and fit.up != up:
            fit = None
        scale = chosen.scale or frame.parsecs
        if not scale:
            scale = self._cell_size("square", self._ruleset.grid[1]) / fit.size if fit else self._suited(points)
            suits = "its grid's squares are the ruleset's size" if fit else "it suits the ruleset"
            guess(f"The map gives no unit. One was taken to be {scale:.6g} pc, so that {suits} (--scale).")
        shift = (0.0, 0.0)
        if fit:
            own = Grid("square", _tidy(fit.size * scale), (_tidy(fit.origin[0] * scale), _tidy(fit.origin[1] * scale)))
            self.grid = self.grid or own
            if self.grid.kind == "square" and math.isclose(self.grid.size, own.size):
                shift = (self.grid.origin[0] - own.origin[0], self.grid.origin[1] - own.origin[1])
            else:
                fit = None
        self.grid = self.grid or frame.grid
        self._move(frame, stars, Transform(scale, up, shift))
        if fit and self.grid:
            self._settle(stars, self.grid)

    def _fit(self, stars: list[Star]) -> Fit | None:
        given = [star for star in stars if star.cell]
        if len({star.cell for star in given}) < 2:
            return None
        if not (fit := fit_grid(np.array([star.at for star in given]), np.array([star.cell for star in given]))):
            self._draft.note(
                Where(given[0].where.source), "its grid squares do not agree with x and y, and were not used"
            )
        return fit

    def _settle(self, stars: list[Star], grid: Grid) -> None:
        """Nudge those on a line of the grid into the square that the file names, and report those far from it."""
        given = [(star, star.cell) for star in stars if star.cell]
        corners = (np.array([cell for _, cell in given]) - 1) * grid.size + grid.origin
        within = (np.array([star.at for star, _ in given]) - corners) / grid.size
        for slot in np.flatnonzero(((within < 0) | (within > 1 - _INSIDE)).any(axis=1)):
            (star, cell), inside = given[slot], np.clip(within[slot], _INSIDE, 1 - _INSIDE)
            if np.abs(inside - within[slot]).max() < 0.02:
                x, y = (corners[slot] + inside * grid.size).tolist()
                star.at = _tidy(x), _tidy(y)
            else:
                told = f"{quoted(star.name)} in {column_letters(cell.column)}-{cell.row}"
                self._draft.note(star.where, "x and y lie outside the grid square given, and were kept", told)

    def _place_hexes(self, frame: Frame, stars: list[Star]) -> None:
        size = self._choices.scale or self._cell_size("hex", frame.parsecs or self._ruleset.spacing)
        if not self._choices.scale and size != frame.parsecs:
            self._draft.guess(f"A hex was taken to be {size:.6g} pc across, to suit the ruleset (--scale).")
        self.grid = self.grid or Grid("hex", size)
        for together in _by_cell(stars).values():
            if len(together) > 1:
                for star, (dx, dy) in zip(together, (sunflower(len(together)) * 0.4).tolist(), strict=True):
                    star.at = star.at and (star.at[0] + dx, star.at[1] + dy)
        self._move(frame, stars, Transform(size, False, self.grid.origin if self.grid.kind == "hex" else (0.0, 0.0)))

    def _place_squares(self, stars: list[Star]) -> None:
        """Those known only by their square are spread about its middle."""
        if not stars:
            return
        if self.transforms and not (self.grid and self.grid.kind == "square"):
            for star in stars:
                star.lost, star.frame = True, None
            return
        size = self._cell_size("square", self._ruleset.grid[1])
        if not self.grid:
            self.grid = Grid("square", size := self._choices.scale or size)
            self.transforms[Frame("squares", None, False)] = Transform(size)
            if not self._choices.scale:
                self._draft.guess(f"A grid square was taken to be {size:.6g} pc across, to suit the ruleset (--scale).")
        for cell, together in _by_cell(stars).items():
            spots = (np.array(cell) - 0.5 + sunflower(len(together)) * 0.42) * size + self.grid.origin
            for star, (x, y) in zip(together, spots.tolist(), strict=True):
                if star.frame and star.frame.measure == "plane":
                    self._draft.note(star.where, "has no x and y, and was placed by its grid square", quoted(star.name))
                star.at, star.frame = (_tidy(x), _tidy(y)), None

    def place_the_rest(self, links: Sequence[tuple[Star, Star]], progress: Progress) -> None:
        """Systems without a position go beside those that they are linked to, or are laid out beside the map."""
        draft = self._draft
        if all(star.at for star in draft.stars):
            return
        known = np.array([star.at for star in (*draft.stars, *draft.old_stars) if star.at]).reshape(-1, 2)
        step = spacing_of(known) or (not self.transforms and self._choices.scale) or self._ruleset.spacing
        self._place_by_neighbours(links, step)
        rest = {star: slot for slot, star in enumerate(star for star in draft.stars if not star.at)}
        if not rest:
            return
        pairs = np.array([(rest[a], rest[b]) for a, b in links if a in rest and b in rest], np.intp).reshape(-1, 2)
        points = laid_out(len(rest), pairs, progress) * step
        if len(known):
            points += (known[:, 0].max() + 2 * step, known[:, 1].min())
        elif len(pairs):
            self.transforms[Frame()] = Transform(step)
            draft.guess(
                f"The map gives no positions. It was laid out by its links, about {step:.6g} pc apart (--scale)."
            )
        for star, (x, y) in zip(rest, points.tolist(), strict=True):
            star.at = _tidy(x, 6), _tidy(y, 6)

    def _place_by_neighbours(self, links: Sequence[tuple[Star, Star]], step: float) -> None:
        neighbours: dict[Star, list[Star]] = defaultdict(list)
        for a, b in links:
            if not a.at or not b.at:
                neighbours[a].append(b)
                neighbours[b].append(a)
        reached = [star for star in neighbours if star.at]
        for host in reached:
            for star in (star for star in neighbours[host] if not star.at):
                x, y = np.mean([other.at for other in neighbours[star] if other.at], axis=0).tolist()
                angle = 2.4 * len(reached)
                star.at = _tidy(x + 0.7 * step * math.cos(angle)), _tidy(y + 0.7 * step * math.sin(angle))
                self._draft.note(star.where, "has no position, and was put beside its links", quoted(star.name))
                reached.append(star)

    def final_grid(self, stars: Sequence[Star]) -> Grid:
        """The file's, or else the ruleset's laid over the map; either as the user has corrected it."""
        kind = self._choices.grid or (self.grid or self._ruleset.grid)[0]
        size = self._choices.grid_size or (self.grid or self._ruleset.grid)[1]
        if self.grid and kind in (self.grid.kind, "none"):
            return Grid(kind, size, self.grid.origin)
        corner = np.array([star.at for star in stars] or [(0, 0)]).min(axis=0)
        left, top = (np.floor(corner / size) * size).tolist() if kind != "none" else (0.0, 0.0)
        return Grid(kind, size, (_tidy(left), _tidy(top)))


def check_near(parsecs: float, where: Where) -> None:
    if parsecs > FAR:
        raise NavigatorError(f"{where} lies more than {FAR:g} parsecs out. Correct it, or choose a smaller scale.")


def spacing_of(points: Floats) -> float:
    """The usual distance from a system to the nearest other; 0 with fewer than two."""
    from scipy.spatial import KDTree

    points = np.unique(points[:, 0] + 1j * points[:, 1]).view(float).reshape(-1, 2)
    if len(points) < 2:
        return 0.0
    distances = KDTree(points, balanced_tree=False).query(points[:: len(points) // 2000 + 1], k=2)[0]
    return float(np.median(np.asarray(distances)[:, 1]))


def _by_cell(stars: list[Star]) -> dict[Cell | None, list[Star]]:
    cells: dict[Cell | None, list[Star]] = defaultdict(list)
    for star in stars:
        cells[star.cell].append(star)
    return cells


def _tidy(value: float, figures: int = 12) -> float:
    return float(f"{value:.{figures}g}") + 0.0
