"""A ship's last dice, kept on its record and read back for drawing."""

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.ship_state import KeptDie, LastRoll
from navigator.campaign.records import LogEntry, Ship
from navigator.dice.throws import Face
from navigator.travel.fly.flights import flight_of
from navigator.travel.stages.run import Run


def kept(entry: LogEntry, run: Run) -> LastRoll:
    """What a ship keeps of the stage that it has just rolled."""
    assert run.result
    throws = [(ask, throw) for ask, throw in run.throws if not ask.concealed]
    dice = [(bool(ask.told), face) for ask, throw in throws if ask.outcomes for face in throw.faces]
    return LastRoll(
        entry=entry.id,
        dice=tuple(msgspec.convert(face, KeptDie, from_attributes=True) for _, face in dice),
        open_dice=tuple(index for index, (told, _) in enumerate(dice) if told),
        warnings=tuple(throw.warning for _, throw in throws if throw.warning),
        first_line=len(entry.account.lines) - len(run.result.lines),
        last_line=len(entry.account.lines),
    )


def last_roll(campaign: Campaign, ship: Ship | None) -> LastRoll | None:
    """A stage that the ship began by itself has no dice to show, but has its lines."""
    flight = flight_of(ship)
    roll = ship.last_roll if ship else None
    if flight and (entry := campaign.log.get(flight.entry)) and not (roll and roll.entry == entry.id):
        # An entry of an older format holds the events that it had passed among its lines.
        passed = sum(bool(event.text) for event in flight.result.events[: flight.passed])
        end = len(entry.account.lines) - max(passed - len(entry.account.events), 0)
        return LastRoll(entry=entry.id, first_line=max(end - len(flight.result.lines), 0), last_line=max(end, 0))
    return roll if roll and roll.entry in campaign.log else None


def faces_of(roll: LastRoll, *, public: bool = False) -> tuple[Face, ...]:
    dice = [die for index, die in enumerate(roll.dice) if not public or index in roll.open_dice]
    return msgspec.convert(dice, tuple[Face, ...], from_attributes=True)
