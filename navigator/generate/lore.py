"""What makes a generated galaxy one that can be run: descriptions, populations, hooks, aims and a few secrets."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.records import Place, Record, Ship, System, new_id
from navigator.campaign.space.indexes import places_in
from navigator.errors import NavigatorError
from navigator.homebrew.files import read_toml

Lore = dict[str, list[str]]
MOST_TOLD = 2_000  # systems, which are those nearest the players' ship
_MOST_WITH_SECRETS = 300
_BLANK = re.compile(r"\{([a-z_]+)\}")
_SENTENCE = re.compile(r"^\w|(?<=[.?] )\w")
_DEEPEST, _LONGEST = 6, 2_000
_PEOPLED = {"moderate": 0.9, "thin": 0.6, "thick": 0.5}  # by atmosphere; otherwise a world is seldom settled
_FILLED_IN = ("system", "neighbour", "faction", "rival")


def lore_file() -> Path:
    return bundled("resources", "lore.toml")


def read_lore(path: Path | None) -> Lore:
    """The built-in tables, with any that the GM's file has in their place."""
    lore: Lore = read_toml(lore_file())
    try:
        lore |= msgspec.convert(read_toml(path), Lore) if path else {}
        for name, rows in lore.items():
            if not rows:
                raise NavigatorError(f"The table {name} has no rows.")
            if unknown := {blank for row in rows for blank in _BLANK.findall(row)} - {*lore, *_FILLED_IN}:
                raise NavigatorError(f"A row of {name} draws on {{{min(unknown)}}}, and there is no such table.")
    except (NavigatorError, msgspec.ValidationError) as error:
        cause = error if isinstance(error, NavigatorError) else "Each table is a name and a list of texts in quotes."
        raise NavigatorError(f"{path.name if path else 'lore.toml'}: {cause}") from error
    return lore


def told_of(campaign: Campaign, lore: Lore, random: Random) -> Campaign:
    """A copy of the campaign with lore added. It has dice of its own, so the tables never change the map."""
    campaign = campaign.copy()
    teller = Teller(lore, random)
    systems = list(campaign.systems.values())
    factions = list(campaign.factions.values())
    home = systems[0]
    names = [faction.name for faction in factions]
    near = sorted(systems, key=lambda one: (one.x - home.x) ** 2 + (one.y - home.y) ** 2)[:MOST_TOLD]
    made: list[Record] = []
    given = []
    for faction in factions:
        teller.given = {
            "faction": faction.name,
            "rival": random.choice([name for name in names if name != faction.name] or ["the pirates"]),
        }
        teller.given |= dict.fromkeys(("system", "neighbour"), random.choice(near).name)
        made.append(replace(faction, description=teller.say("faction_face"), notes=f"Aim: {teller.say('aim')}"))
    for index, system in enumerate(near):
        neighbour = near[random.randrange(max(index - 6, 0), index) if index else min(1, len(near) - 1)]
        teller.given = {
            "system": system.name,
            "neighbour": neighbour.name,
            "faction": random.choice(names),
            "rival": random.choice(names),
        }
        people = teller.say("population" if system.port else "few_people")
        facts = (("Population", people), ("Traits", teller.say("traits")))
        description = teller.say("port_system" if system.port else "wild_system")
        made.append(replace(system, description=description, notes=f"Hook: {teller.say('hook')}", shared=facts))
        given.append(teller.given)
    # Only now, so that a system reads the same with or without its planets.
    for index, system in enumerate(near):
        teller.given = given[index]
        made += (teller.described(place) for place in places_in(campaign, system.id))
        made += _secrets(campaign, system, teller) if 0 < index < _MOST_WITH_SECRETS and random.random() < 0.12 else ()
    told = campaign.copy()
    for record in made:
        told.tables[record.table][record.id] = record
    return told


class Teller:
    def __init__(self, lore: Lore, random: Random) -> None:
        self.lore = lore
        self.random = random
        self.given: dict[str, str] = {}
        self._said: Counter[str] = Counter()

    def say(self, table: str) -> str:
        """Something not said before, if a few tries find one."""
        tries = (self._drawn(table, 0) for _ in range(12))
        text = next(tries)
        text = min(tries, key=self._said.__getitem__) if self._said[text] else text
        self._said[text] += 1
        return _SENTENCE.sub(lambda start: start[0].upper(), text)

    def described(self, place: Place) -> Place:
        if place.kind not in ("planet", "gas-giant", "moon", "base"):
            return place
        if place.kind != "planet":
            return replace(place, description=self.say(place.kind.replace("-", "_")))
        settled = self.random.random() < _PEOPLED.get(place.atmosphere, 0.2)
        facts = (("Population", self.say("population")), ("Traits", self.say("traits"))) if settled else ()
        description = f"{place.description} {self.say('settled_world' if settled else 'empty_world')}".strip()
        return replace(
            place, description=description, shared=facts, notes=f"Hook: {self.say('hook')}" if settled else ""
        )

    def _drawn(self, table: str, depth: int) -> str:
        if table in self.given or depth > _DEEPEST or table not in self.lore:
            return self.given.get(table, "")
        row = self.random.choice(self.lore[table])
        for blank in _BLANK.findall(row)[:8]:
            row = row.replace(f"{{{blank}}}", self._drawn(blank, depth + 1), 1)[:_LONGEST]
        return row


def _secrets(campaign: Campaign, system: System, teller: Teller) -> list[Record]:
    """A hidden base beside a world, where there are worlds; otherwise a hidden ship."""
    random = teller.random
    notes = teller.say("secret")
    worlds = [
        place for place in places_in(campaign, system.id) if place.kind in ("planet", "gas-giant") and not place.parent
    ]
    if not worlds:
        return [
            Ship(
                id=new_id(random),
                name=teller.say("hidden_ship"),
                known="hidden",
                notes=notes,
                location=Location(system=system.id),
            )
        ]
    world = random.choice(worlds)
    orbit = Orbit(random.randint(1, 4), world.roche_km * 40)
    name = teller.say("hidden_base")
    return [
        Place(
            id=new_id(random),
            system=system.id,
            kind="base",
            name=name,
            known="hidden",
            notes=notes,
            parent=world.id,
            orbit=orbit,
            no_fuel=True,
        )
    ]
