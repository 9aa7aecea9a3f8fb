"""What the GM chooses about the look of the maps."""

from typing import Annotated, Literal

from navigator.campaign.fields import ALL, Value, about

Layer = Literal[
    "names",
    "details",
    "lanes",
    "route-names",
    "territories",
    "hazards",
    "grid",
    "glow",
    "backdrops",
    "ships",
    "pins",
    "encounters",
    "legend",
]
Silhouette = Literal["arrow", "fighter", "freighter", "cruiser", "saucer", "station"]


class MapStyle(Value, frozen=True, kw_only=True):
    """Details are named as on the systems. The players get only the parts that name a shared one."""

    colour_by: Annotated[str, about("Colour by", ALL, max_length=500)] = ""
    size_by: Annotated[str, about("Size by", ALL, max_length=500)] = ""
    captions: Annotated[tuple[str, ...], about("Details under a name", ALL)] = ()
    filtered: Annotated[
        tuple[tuple[str, str], ...], about("Filtered out", ALL, "Each is a detail and one of its values.")
    ] = ()
    layers_off: Annotated[tuple[Layer, ...], about("Layers turned off", ALL)] = ()
