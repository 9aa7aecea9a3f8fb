"""Writing a name into the log when its record is deleted, since there will be nothing left to ask for it."""

from collections.abc import Callable

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.secret_names import borrowed_names
from navigator.campaign.naming.spots import location_at, spot_name
from navigator.campaign.parts.facts import Part, Spot
from navigator.campaign.records import LogEntry
from navigator.campaign.space.whereabouts import body_of, title_of
from navigator.campaign.trips import Account


def with_names_kept(campaign: Campaign, entry: LogEntry, present: Callable[[str], bool]) -> LogEntry:
    """The entry with the names of what is not `present`. The crew's account gets only those that they had charted."""
    truth = entry.truth and _Keeper(campaign, present, for_crew=False).account(entry.truth, entry.ship)
    told = entry.told and _Keeper(campaign, present, for_crew=True).account(entry.told, entry.ship)
    return replace(entry, truth=truth, told=told)


class _Keeper:
    def __init__(self, campaign: Campaign, present: Callable[[str], bool], *, for_crew: bool) -> None:
        self._campaign = campaign
        self._present = present
        self._for_crew = for_crew

    def account(self, account: Account, ship: str) -> Account:
        start = account.start
        end = account.end
        return replace(
            account,
            ship=account.ship or self._ship_name(ship),
            start=start and self._spot(start, end),
            end=end and self._spot(end, start),
            parts=tuple(map(self._part, account.parts)),
            events=tuple(replace(one, at=one.at and self._spot(one.at, None)) for one in account.events),
        )

    def _ship_name(self, id: str) -> str:
        ship = self._campaign.ships.get(id)
        if not ship or self._present(id) or (self._for_crew and ship.known != "charted"):
            return ""
        return (borrowed_names(self._campaign).get(id) if self._for_crew else "") or title_of(ship)

    def _part(self, part: Part) -> Part:
        ship = self._campaign.ships.get(part.ship)
        if not ship or self._present(ship.id) or (self._for_crew and ship.known == "hidden"):
            return part
        return replace(part, ship="", name=self._ship_name(ship.id))

    def _spot(self, spot: Spot, other_end: Spot | None) -> Spot:
        campaign = self._campaign
        place = spot.site.place if spot.site else ""
        if spot.name or all(self._present(id) for id in (spot.system, place) if id):
            return spot
        if not self._for_crew:
            return replace(spot, name=spot_name(campaign, spot, other_end))
        things = (campaign.systems.get(spot.system), campaign.places.get(place), body_of(campaign, location_at(spot)))
        if any(thing.known != "charted" for thing in things if thing):
            return spot
        return replace(spot, name=borrowed_names(campaign).get(place) or spot_name(campaign, spot, other_end))
