"""What the two halves of the GM's rule share: one tank, and taking on the rule that a campaign holds."""

from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.records import Settings, Ship
from navigator.rulesets.own.figures import rule_of
from navigator.rulesets.own.refuelling import tank_of
from navigator.travel.ruleset import Ruleset, Tank

_ANYWHERE = Location()


class OwnRuleset(Ruleset):
    _last: tuple[Rule, Ruleset] | None = None
    _last_tank: tuple[tuple[object, ...], Tank | None] | None = None

    def bound(self, settings: Settings) -> Ruleset:
        rule, last = rule_of(settings), self._last
        if not last or (last[0] is not rule and last[0] != rule):
            played = type(self)()
            vars(played).update(self.traits(rule))
            last = played._last = self._last = rule, played
        return last[1]

    def traits(self, rule: Rule) -> dict[str, Any]:
        """What a ruleset written in Python says of itself in its class."""
        raise NotImplementedError

    def tank(self, campaign: Campaign, ship: Ship) -> Tank | None:
        # Each stage of a journey asks twice, and most stages change nothing but the clock and where the ship is.
        settings, last = campaign.settings, self._last_tank
        given = replace(settings, clock=0.0), replace(ship, location=_ANYWHERE)
        if not last or last[0] != given:
            last = self._last_tank = given, tank_of(rule_of(settings), settings, ship)
        return last[1]

    def burn(self, campaign: Campaign, ship: Ship, fuel: float) -> Ship:
        if not (tank := self.tank(campaign, ship)):
            return ship
        return replace(ship, fuel=round(min(max(tank.level - fuel, 0.0), max(tank.capacity, tank.level)), 9))
