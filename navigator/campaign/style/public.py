"""The style of the players' map: the GM's, less all that names a detail or a value which was not shared."""

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import System
from navigator.campaign.style.choices import MapStyle
from navigator.campaign.style.columns import Details, Pairs, held_territories, is_by_territory


class _Shared(Details):
    @staticmethod
    def read(system: System) -> Pairs:
        return system.shared if system.known == "charted" else ()


def players_style(truth: Campaign) -> MapStyle:
    style = truth.settings.style
    if style == (bare := MapStyle(layers_off=style.layers_off)):
        return bare
    given = (style, truth.index(_Shared).edition, truth.index(Details).edition)
    return truth.derived("players' style", ("regions", "factions"), lambda: _public(truth, style), given)


def is_shared(truth: Campaign, detail: str) -> bool:
    """Whether the players know it of any system."""
    return bool(_known_values(truth, detail))


def _known_values(truth: Campaign, detail: str) -> set[str]:
    if not is_by_territory(truth, detail):
        return set(truth.index(_Shared).column(detail).values())
    factions = [truth.factions[one.faction] for one in held_territories(truth) if one.known == "charted"]
    return {faction.name.strip() for faction in factions if faction.known == "charted"}


def _public(truth: Campaign, style: MapStyle) -> MapStyle:
    named = {style.colour_by, style.size_by, *style.captions, *(detail for detail, _ in style.filtered)}
    known = {detail: _known_values(truth, detail) for detail in named}
    return replace(
        style,
        colour_by=style.colour_by if known[style.colour_by] else "",
        size_by=style.size_by if known[style.size_by] else "",
        captions=tuple(detail for detail in style.captions if known[detail]),
        # An empty value stands for the systems that lack the detail.
        filtered=tuple(
            (name, value) for name, value in style.filtered if value in known[name] or (known[name] and not value)
        ),
    )
