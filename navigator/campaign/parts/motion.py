"""How a body goes round its orbit, where that is not simply a circle at the pace that its star sets."""

from typing import Annotated

from navigator.campaign.fields import ALL, FAR, Coordinate, Value, about


class Motion(Value, frozen=True, kw_only=True):
    """Anyone who can see a body can work these out, so none of them is a secret."""

    period: Annotated[
        float | None,
        about("Period", ALL, "Leave it empty to work it out from what it circles.", unit="days", ge=0.001, le=FAR),
    ] = None
    eccentricity: Annotated[
        float, about("Eccentricity", ALL, "0 is a circle. The radius is then half of the long axis.", ge=0, le=0.99)
    ] = 0.0
    periapsis: Annotated[
        float, about("Nearest at", ALL, "Where an ellipse comes closest, counterclockwise.", unit="°", ge=0, le=360)
    ] = 0.0
    retrograde: Annotated[bool, about("Goes clockwise", ALL)] = False
    # Counted as `ephemeris.orbit_time` is. It is 0 until the GM moves a body that has already been moving.
    epoch: Annotated[Coordinate, about("When it was at its phase", ALL, unit="h", editor="none")] = 0.0
