"""How a body goes round its orbit, where that is not simply a circle at the pace that its star sets."""

from typing import Annotated

from navigator.campaign.fields import ALL, Positive, Value, about


class Motion(Value, frozen=True, kw_only=True):
    """Anyone who can see a body can work these out, so none of them is a secret."""

    period: Annotated[
        Positive | None,
        about("Period", ALL, "Leave it empty to work it out from what it circles.", unit="days"),
    ] = None
    eccentricity: Annotated[
        float, about("Eccentricity", ALL, "0 is a circle. The radius is then half of the long axis.", ge=0, le=0.99)
    ] = 0.0
    periapsis: Annotated[
        float, about("Nearest at", ALL, "Where an ellipse comes closest, counterclockwise.", unit="°", ge=0, le=360)
    ] = 0.0
    retrograde: Annotated[bool, about("Goes clockwise", ALL)] = False
    fixed: Annotated[bool, about("Stays put", ALL, "For a jump point or a buoy that does not go round.")] = False
