"""What is new to the players since a hand-out: what has been revealed, and what now reads differently."""

import hashlib
from collections.abc import Iterator

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Handout, Lane, Thing


def handout_of(players: Campaign, id: str) -> Handout:
    """A record of all that the players' campaign now holds."""
    things = list(_things(players))
    charted = [thing for thing in things if thing.known == "charted"]
    return Handout(
        id=id,
        when=players.settings.clock,
        detected=tuple(thing.id for thing in things if thing.known == "detected"),
        charted=tuple(thing.id for thing in charted),
        digests={thing.id: _digest(thing, players.settings.clock) for thing in charted},
    )


class Novelty:
    """Judges the records of the players' campaign, so a secret change is never news."""

    def __init__(self, handout: Handout) -> None:
        self._charted = frozenset(handout.charted)
        self._detected = frozenset(handout.detected)
        self._digests = handout.digests

    def is_new(self, thing: Thing, clock: float) -> bool:
        return self.is_revealed(thing) or self._has_changed(thing, clock)

    def is_revealed(self, thing: Thing) -> bool:
        """Whether the players know it better than they did then."""
        return thing.id not in self._charted and (thing.known == "charted" or thing.id not in self._detected)

    def changed(self, players: Campaign) -> frozenset[str]:
        """The ids of the things that were charted then, and have been renamed, rewritten, closed or opened since."""
        return frozenset(thing.id for thing in _things(players) if self._has_changed(thing, players.settings.clock))

    def _has_changed(self, thing: Thing, clock: float) -> bool:
        before = self._digests.get(thing.id)
        return before is not None and thing.known == "charted" and before != _digest(thing, clock)


def _things(players: Campaign) -> Iterator[Thing]:
    return (record for record in players if isinstance(record, Thing))


def _digest(thing: Thing, clock: float) -> str:
    """It covers what players read of the thing, and leaves out figures that change in play, such as a ship's fuel."""
    closed = thing.closed if isinstance(thing, Lane) and thing.closed and thing.closed.cover(clock) else None
    read = thing.name, thing.description, sorted(thing.shared), getattr(thing, "portrait", ""), closed
    return hashlib.blake2s(msgspec.msgpack.encode(read), digest_size=4).hexdigest()
