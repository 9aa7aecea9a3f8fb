"""How each thing looks on the page: its symbol, size and colour, from the tables that the window draws by."""

from collections.abc import Callable, Hashable
from typing import Any, get_args

import msgspec
import numpy as np

from navigator.bundled import bundled
from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.space.importance import worths
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.key import Swatch, colour_key
from navigator.campaign.style.marks import caption_of, filtered_out, sizes
from navigator.campaign.style.traveller import profile_of
from navigator.export.page.keys import key_of
from navigator.export.page.values import Data, lean
from navigator.geometry.markers import RADII
from navigator.geometry.seating import SEATING
from navigator.render.draw import shapes
from navigator.render.draw.motifs import MOTIFS, tile_marks
from navigator.render.draw.pieces import Piece, Symbol, ring, spiked
from navigator.render.draw.theme import SECRET_DASH, Theme, hue, kind_name, legible
from navigator.render.draw.worlds import surface_of

_STAR = 5.0  # the radius at which a system's symbol is described; the page scales it
_MARKS = ("turn", "stop", "hazard", "dry", "drift", "danger")
_PLACE_RANKS = {kind: rank for rank, kind in enumerate(RADII)}


class Looks:
    def __init__(self, campaign: Campaign, theme: Theme, symbols: dict[str, Data]) -> None:
        """Each symbol that is used is added to `symbols`, under a key that is made from its look."""
        self._campaign = campaign
        self._theme = theme
        self._for_gm = campaign.settings.audience == "gm"
        self._off = campaign.settings.style.layers_off
        self._slots = campaign.index(Galaxy).slot
        self._key = colour_key(campaign)
        self._worths = worths(campaign)
        self._sizes = sizes(campaign)
        self._faint = filtered_out(campaign)
        self._symbols = symbols
        self._keys: dict[Hashable, str] = {}

    def styling(self) -> tuple[object, Floats]:
        """What one system's look owes to the others: the key's colours, and a row of figures for each slot."""
        colours = self._key and [(self._shade(swatch), swatch.shape) for swatch in self._key.classes]
        codes = self._key.codes if self._key else np.zeros(len(self._worths))
        return colours, np.column_stack([self._worths.round(), self._sizes, self._faint, codes])

    def is_contact(self, thing: r.Thing) -> bool:
        return thing.known == "detected" and not self._for_gm

    def system(self, system: r.System) -> Data:
        slot = self._slots[system.id]
        theme = self._theme
        size = float(self._sizes[slot])
        data: Data = {"worth": round(self._worths[slot]), "faint": bool(self._faint[slot])}
        data |= {"size": size if size != 1 else None}
        if self.is_contact(system):
            return data | {"symbol": self._contact(_STAR)}
        swatch = self._key.classes[self._key.codes[slot]] if self._key else None
        shade = self._shade(swatch) if swatch else hue(theme, system.star)
        profile = profile_of(system) if (system.shared or system.details) and "details" not in self._off else None
        zone = {"amber": theme.warning, "red": theme.danger}.get(profile.zone, "") if profile else ""

        def make() -> Symbol:
            body = (
                shapes.classed(theme, swatch.shape, shade, _STAR) if swatch else shapes.star(theme, system.star, _STAR)
            )
            return [*body, ring(_STAR * 2.2, zone, 1.2, 0.9, 6 if zone == theme.warning else 0)] if zone else body

        look = (swatch.shape if swatch else system.star, shade, zone)
        symbol = self._symbol(look, make, _STAR, shade, system.known)
        return data | {"symbol": symbol, "caption": caption_of(self._campaign, system)}

    def place(self, place: r.Place) -> Data:
        theme = self._theme
        radius = RADII[place.kind]
        rank = _PLACE_RANKS[place.kind] + (len(RADII) if place.parent else 0)
        if self.is_contact(place):
            return {"rank": rank, "symbol": self._contact(SEATING.contact)}
        kind = place.star or self._campaign.systems[place.system].star if place.kind == "star" else place.kind

        def make() -> Symbol:
            return (
                shapes.star(theme, kind, radius * 0.85)
                if place.kind == "star"
                else shapes.place(theme, kind, radius, *surface_of(place))
            )

        return {
            "rank": rank,
            "symbol": self._symbol(("place", kind, surface_of(place)), make, radius, hue(theme, kind), place.known),
        }

    def ship(self, ship: r.Ship, ours: bool) -> Data:
        theme = self._theme
        rank = 2 * len(RADII) + (not ours) + (not ours and not ship.crewed)
        if self.is_contact(ship):
            return {"rank": rank, "symbol": self._contact(SEATING.contact), "shade": theme.muted}
        shade = theme.accent if ours else self._faction_shade(ship.faction) or theme.text
        look = (shade, SEATING.active_ship if ours else SEATING.ship, -90.0, ship.status, ours, ship.silhouette)
        symbol = self._symbol(look, lambda: shapes.ship(theme, *look), look[1], shade, ship.known)
        return {"rank": rank, "symbol": symbol, "shade": shade}

    def pin(self) -> Data:
        shade = self._theme.warning
        symbol = self._symbol("pin", lambda: shapes.pin(self._theme, SEATING.pin_height), 6.0, shade)
        return {"symbol": symbol, "shade": shade}

    def mission(self) -> Data:
        return {"symbol": self._signs()["stop"], "shade": self._theme.accent}

    def lane(self, lane: r.Lane) -> Data:
        style: str = "contact" if self.is_contact(lane) else lane.kind if lane.known == "charted" else lane.known
        if lane.name.strip() and style in ("major", "minor"):
            style += "-route"
        return {"style": style, "off": "lanes" in self._off}

    def area(self, area: r.Terrain | r.Region) -> Data:
        held = self._faction_shade(area.faction) if isinstance(area, r.Region) and area.kind == "territory" else ""
        return {
            "shade": legible(self._theme, area.hazard.colour) if area.hazard else held or hue(self._theme, area.kind)
        }

    def faction(self, faction: r.Faction) -> Data:
        return {"shade": legible(self._theme, faction.colour)}

    def colour_key(self) -> Data | None:
        return {"title": self._key.title, "classes": [*map(self._class, self._key.classes)]} if self._key else None

    def motif(self, kind: str) -> Data:
        """The pattern that is laid over an area of that kind."""
        return {"key": kind, "side": MOTIFS[kind][0], "pieces": _written(tile_marks(kind, hue(self._theme, kind)))}

    def fixed(self) -> Data:
        """The tables that are the same for every campaign."""
        theme = self._theme
        kinds = [r.StarClass, r.LaneKind, r.PlaceKind, r.RegionKind, r.TerrainKind]
        names = [*(name for kind in kinds for name in get_args(kind)), "ship", "pin", "faction", "mission"]
        radii = {shapes.radius_for(room): room for room in range(200, -1, -1)}
        return {
            "theme": theme,
            "kindNames": {name: kind_name(name) for name in names} | {"contact": "Not yet charted"},
            "orbits": msgspec.json.decode(bundled("resources", "themes", "orbits.json").read_bytes()),
            "seating": SEATING,
            "radii": RADII,
            "starRadii": sorted((room, radius) for radius, room in radii.items()),
            "secretDashes": SECRET_DASH,
            "laneStyles": self._lane_styles(),
            "signs": self._signs(),
        }

    def _lane_styles(self) -> Data:
        theme = self._theme
        styles: Data = {
            kind: {"shade": shapes.lane_shade(theme, kind), "width": width, "dash": ()}
            for kind, width in shapes.LANE_WIDTHS.items()
        }
        for kind in ("major", "minor"):
            styles[f"{kind}-route"] = styles[kind] | {"shade": hue(theme, f"{kind}-route")}
        styles["wormhole"]["dash"] = (7, 3, 1.5, 3)
        styles |= {known: {"shade": theme.secret, "width": 1.3, "dash": dash} for known, dash in SECRET_DASH.items()}
        return styles | {"contact": styles["detected"] | {"shade": theme.muted}}

    def _signs(self) -> dict[str, str]:
        theme = self._theme
        sparkle = Piece(points=spiked(4, 6, 2), fill=theme.good, stroke=theme.space, width=0.8)
        signs = {kind: (shapes.mark(theme, kind), shapes.mark_shade(theme, kind)) for kind in _MARKS}
        signs |= {"mapped": (shapes.mapped(theme, _STAR), theme.muted), "new": ([sparkle], theme.good)}
        keys = {name: self._symbol(name, pieces.copy, _STAR, shade) for name, (pieces, shade) in signs.items()}
        return keys | {"pin": self.pin()["symbol"]}

    def _class(self, swatch: Swatch) -> Data:
        shade = self._shade(swatch)
        pieces = shapes.classed(self._theme, swatch.shape, shade, _STAR)
        symbol = self._symbol((swatch.shape, shade, ""), pieces.copy, _STAR, shade)
        return {"label": swatch.label, "count": f"{swatch.count:,}", "symbol": symbol}

    def _shade(self, swatch: Swatch) -> str:
        return swatch.dark if self._theme.dark else swatch.light

    def _faction_shade(self, id: str) -> str:
        faction = self._campaign.factions.get(id)
        return legible(self._theme, faction.colour) if faction else ""

    def _contact(self, radius: float) -> str:
        return self._symbol(("contact", radius), lambda: shapes.contact(self._theme, radius), radius, self._theme.muted)

    def _symbol(
        self, look: Hashable, make: Callable[[], Symbol], radius: float, shade: str, known: str = "charted"
    ) -> str:
        """Its key in `symbols`, where each look is written once."""
        if (look, known) not in self._keys:
            self._keys[look, known] = key_of(repr((look, known)))
        if (key := self._keys[look, known]) not in self._symbols:
            pieces = make()
            if known != "charted":
                opacity, veil = shapes.veil(self._theme, known, radius)
                pieces = [*(msgspec.structs.replace(one, alpha=one.alpha * opacity) for one in pieces), *veil]
            self._symbols[key] = {"key": key, "radius": radius, "shade": shade, "pieces": _written(pieces)}
        return key


def _written(pieces: Symbol) -> list[Data]:
    def brief(value: Any) -> Any:
        return [*map(brief, value)] if isinstance(value, tuple) else round(value, 2) if type(value) is float else value

    return [lean({name: brief(value) for name, value in msgspec.to_builtins(piece).items()}) for piece in pieces]
