"""A map with three dimensions, seen from the side that shows the most."""

import numpy as np

from navigator.files.importers.build.draft import Draft, Star

PLANES = ("xy", "xz", "yz")
_CLEARLY = 1.1  # times the spread of another axis, before z takes its place


def flatten(draft: Draft, stars: list[Star], plane: str) -> str:
    """Moves them into `plane`, or else that of their greatest spread, and returns it; "" if they are flat already."""
    heights = [star.z for star in stars if star.z is not None]
    if not any(heights):
        return ""
    points = np.array([(*(star.at or (0, 0)), star.z or 0) for star in stars])
    if not plane:
        # Percentiles, so that a few far stars do not decide it.
        low, high = np.percentile(points, (10, 90) if len(stars) >= 20 else (0, 100), axis=0)
        spread = high - low
        thinnest = int(spread[:2].argmin())
        deep = spread[2] > _CLEARLY * spread[thinnest] and len(heights) * 2 > len(stars)
        plane = ("yz", "xz")[thinnest] if deep and not any(star.cell for star in stars) else "xy"
        why = ", where it spreads the most" if deep or spread[2] <= spread[thinnest] else ""
        third = next(axis for axis in "xyz" if axis not in plane)
        draft.guess(
            f"The map was drawn from {plane[0]} and {plane[1]}{why}, and {third} is kept as a detail (--plane)."
        )
    across, down = map("xyz".index, plane)
    third_axis = 3 - across - down
    for star, point in zip(stars, points.tolist(), strict=True):
        star.at = point[across], point[down]
        if star.z is not None or third_axis != 2:
            star.fields["details"] = (*star.fields.get("details", ()), ("XYZ"[third_axis], f"{point[third_axis]:.12g}"))
    return plane
