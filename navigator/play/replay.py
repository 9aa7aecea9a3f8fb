"""A trip cut into legs for the players to watch. It is made from what they saw before it and what they see after."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.editing.draft import Draft
from navigator.campaign.fleet import wing_of
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import LogEntry
from navigator.campaign.trips import Account, Flight
from navigator.play.gate import Shown
from navigator.travel.fly.pace import beat_at
from navigator.travel.tracks import location_at
from navigator.travel.words.entries import account_of

_MOST_LEGS = 8  # of a longer journey, the first and the last are shown


class ReplayLeg(NamedTuple):
    """Everything in it has been through the gate."""

    before: Shown  # as the leg begins, with the fuel and the other ships as they were before the whole trip
    after: Shown  # the whole trip
    ships: tuple[str, ...]  # those that fly it, the leader first
    track: Track | None  # as far as it has been flown
    start: float  # the share of that which was flown before
    span: tuple[float, float]  # the shares of the whole trip's time at which it begins and ends


def frozen(shown: Shown) -> Shown:
    """A copy that later edits do not change."""
    return dataclasses.replace(shown, campaign=shown.campaign.snapshot())


def legs_between(before: Shown, after: Shown, flown: Sequence[tuple[str, Flight, float]]) -> list[ReplayLeg]:
    """`flown` has a ship's id, its flight as it was, and the hour of that which it came to, for each part flown."""
    first, last = before.campaign.settings.clock, after.campaign.settings.clock
    seen = [one for one in flown if one[1].entry in after.campaign.log and one[0] in before.campaign.ships]
    entries = [after.campaign.log[flight.entry] for _, flight, _ in seen]
    hours = [max(entry.when + flight.flown, first) for entry, (_, flight, _) in zip(entries, seen, strict=True)]
    shares = [(hour - first) / (last - first) if last > first else 0.0 for hour in hours] + [1.0]
    legs = []
    for index, (ship, flight, hour) in enumerate(seen):
        if _MOST_LEGS // 2 <= index < len(seen) - _MOST_LEGS // 2:
            continue
        began, ended = (beat_at(flight.result, at).share for at in (flight.flown, hour))
        track = entries[index].account.track if ended > began else None
        start = began / ended if track else 0.0
        ships = _company(before, after, ship)
        where = location_at(track, start) if track else _site_of(entries[index])
        state = _setting_out(before, after, entries[index], ships, where, hours[index])
        legs.append(ReplayLeg(state, after, ships, track, start, (shares[index], shares[index + 1])))
    return legs


def _company(before: Shown, after: Shown, leader: str) -> tuple[str, ...]:
    """A ship that was lost on the way is no longer of the wing, and one that launched with it was not yet."""
    states = (shown.campaign for shown in (before, after) if leader in shown.campaign.ships)
    wings = (one.id for players in states for one in wing_of(players, players.ships[leader]))
    return tuple(id for id in dict.fromkeys(wings) if id in before.campaign.ships)


def _site_of(entry: LogEntry) -> Location | None:
    spot = entry.account.start
    return Location(system=spot.system, place=spot.site.place) if spot and spot.site else None


def _setting_out(
    before: Shown, after: Shown, entry: LogEntry, ships: Sequence[str], where: Location | None, hour: float
) -> Shown:
    """The dice are shown from the start, but not what came of them."""
    players = Draft(before.campaign)
    where = where if where and all(map(players.holds, filter(None, [where.system, where.place]))) else None
    flying = [replace(players.ships[id], status="under-way") for id in ships]
    flying = [replace(ship, aboard="", location=where) if where else ship for ship in flying]
    players.apply(players.edit("", [*flying, replace(players.settings, clock=hour)]))
    told = account_of(after.campaign, entry)
    news = Account(ship=told.ship, title=told.title, origin=told.origin, outcome="Under way")
    faces = after.faces if after.entry == entry and not told.each_rolled else ()
    ship = players.ships.get(before.ship.id) if before.ship else None
    return dataclasses.replace(
        before, campaign=players, ship=ship, news=news, faces=faces, entry=None, prompt=None, choices=(), card=None
    )
