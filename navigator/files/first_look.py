"""What the first frame needs of a galaxy, gathered while its file is read rather than in passes of its own."""

from collections.abc import Sequence
from typing import Any

from navigator.campaign.campaign import Campaign
from navigator.campaign.id_keys import GalaxyIds
from navigator.campaign.records import Lane, Record, System
from navigator.campaign.space.indexes import Galaxy, GalaxyColumns
from navigator.campaign.space.notable import notable_among, notable_lanes, notable_lanes_among, notable_systems


class FirstLook:
    def __init__(self, ids: GalaxyIds) -> None:
        self._columns = GalaxyColumns(ids)
        self._systems: list[System] = []
        self._lanes: list[Lane] = []

    def see(self, kind: type[Record], batch: Sequence[Any], ids: list[str]) -> None:
        self._columns.see(kind, batch, ids)
        if kind is System:
            self._systems += notable_among(batch)
        elif kind is Lane:
            self._lanes += notable_lanes_among(batch)

    def give_to(self, campaign: Campaign) -> None:
        """The campaign of all that it has seen."""
        campaign.adopt(Galaxy, Galaxy(campaign, self._columns), campaign.revision)
        notable_systems(campaign, self._systems)
        notable_lanes(campaign, self._lanes)
