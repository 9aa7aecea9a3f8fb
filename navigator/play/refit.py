"""Making a wing ready for its next mission in one step."""

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fleet import leader_of, wing_of
from navigator.campaign.mission_records import Mission
from navigator.campaign.records import Ship
from navigator.travel.fly import logbook
from navigator.travel.fly.harm import affected
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages.upkeep import Upkeep


def refitting(rulebook: Rulebook, campaign: Campaign, mission: Mission) -> Edit:
    """Refuels and repairs the ships that are to fly it, and takes no time. It is empty if none has need."""
    upkeep = Upkeep(rulebook)
    changed: list[Ship] = []
    for ship in _to_fly(campaign, mission):
        sound = ship
        for effect in (*upkeep.filling(campaign, ship), *upkeep.mending(campaign, ship)):
            sound = affected(rulebook, campaign, sound, effect)
        changed += [sound] if sound != ship else []
    clock = campaign.settings.clock
    entries = (
        logbook.written(campaign, ship, clock, "Refit", (ship.location, ship.location), "Refuelled and repaired")
        for ship in changed
    )
    return campaign.edit("Refuel and repair", [*changed, *entries])


def _to_fly(campaign: Campaign, mission: Mission) -> list[Ship]:
    """A ship that is lost, adrift or in flight is beyond the help of a hangar crew."""
    leader = campaign.ships.get(mission.ship)
    if not leader or leader.status == "destroyed":
        leader = campaign.ship
    wing = wing_of(campaign, leader_of(campaign, leader)) if leader else ()
    return [ship for ship in wing if ship.status == "ready" and not ship.trip]
