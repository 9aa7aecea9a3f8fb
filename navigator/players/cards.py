"""One thing as a card for the players: its name, its picture, and what they know of it."""

from dataclasses import dataclass
from functools import partial

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import ObjectiveState
from navigator.campaign.naming.secret_names import STRANGERS
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Backdrop, Craft, Place, Ship, System, Thing
from navigator.campaign.space.grids import cell_name
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.space.worlds import main_world
from navigator.campaign.trips import Line
from navigator.figures import number, worded
from navigator.players.missions import results, return_line, terms
from navigator.players.pictures import bare
from navigator.travel.words.visits import visits_text


@dataclass(frozen=True)
class Card:
    title: str
    kind: str
    subject: Thing | None = None  # from the players' campaign, for drawing it
    description: str = ""  # Markdown
    facts: tuple[tuple[str, str], ...] = ()
    picture: bytes = b""
    star: str = ""  # the class of a system's or a star's
    objectives: tuple[tuple[str, ObjectiveState], ...] = ()  # of a mission
    ships: tuple[Line, ...] = ()  # how each came out of a mission


def card_of(truth: Campaign, players: Campaign, id: str) -> Card | None:
    """None if the players do not know it. A craft has no place on their map, so showing it is the GM's word."""
    if craft := truth.roster.get(id):
        return _of_craft(truth, players, craft)
    if card := mission_card(players, id):
        return card
    if not isinstance(thing := players.get(id), Thing) or isinstance(thing, Backdrop):
        return None
    if thing.known != "charted":
        return Card("Unknown contact", "Not yet charted")
    world = main_world(players, thing.id) if isinstance(thing, System) else None
    if world and isinstance(thing, System):
        return _of_system(players, thing, world)
    picture = players.pictures.get(getattr(thing, "portrait", ""))
    system = thing if isinstance(thing, System) else players.systems.get(getattr(thing, "system", ""))
    kind = "System" if thing is system else worded(getattr(thing, "kind", type(thing).__name__.lower()))
    kind += f" · {title_of(system)}" if system and thing is not system else ""
    star = getattr(thing, "star", None) or system.star if system and getattr(thing, "kind", "star") == "star" else ""
    facts = tuple(fact for fact in (*_facts(players, thing), *thing.shared) if fact[1])
    return Card(title_of(thing), kind, thing, thing.description, facts, picture.data if picture else b"", star)


def mission_card(players: Campaign, id: str) -> Card | None:
    """Its briefing, or its debrief once it is done. None unless the players have been told of such a mission."""
    mission = players.missions.get(id)
    if not mission or mission.known != "charted":
        return None
    objectives = tuple((one.text, one.state) for one in mission.objectives if one.text)
    card = partial(Card, title_of(mission), subject=mission, objectives=objectives)
    if mission.state == "done":
        ships = tuple(map(return_line, mission.returns))
        return card("Debrief", description=mission.told, facts=results(players, mission), ships=ships)
    kind = "Briefing" if mission.state == "active" else "Job on offer"
    return card(kind, description=mission.description, facts=terms(players, mission))


def _of_system(players: Campaign, system: System, world: Place) -> Card:
    """A system that has a main world is known by that world, so its card shows it."""
    picture = players.pictures.get(system.portrait or world.portrait)
    named = ("Main world", world.name if world.name != system.name else "")
    facts = dict([named, *_facts(players, world), *_facts(players, system), *world.shared, *system.shared])
    told = tuple(fact for fact in facts.items() if fact[1])
    description = system.description or world.description
    return Card(title_of(system), "System", world, description, told, picture.data if picture else b"")


def _of_craft(truth: Campaign, players: Campaign, craft: Craft) -> Card:
    faction = players.factions.get(craft.faction)
    picture = truth.pictures.get(craft.portrait)
    strange = craft.faction and not (faction and faction.known == "charted")
    outline = Ship(id="craft", location=Location(), silhouette=craft.silhouette)
    facts = (("Faction", title_of(faction)),) if faction and not strange else ()
    return Card(
        STRANGERS if strange else title_of(craft),
        "Craft",
        outline,
        "",
        facts,
        bare(picture.data) if picture else b"",
    )


def _facts(players: Campaign, thing: Thing) -> list[tuple[str, str]]:
    if isinstance(thing, Place):
        planet = players.places.get(thing.parent)
        solid = thing.has_surface
        return [
            ("Circles", title_of(planet) if planet else ""),
            ("Diameter", f"{number(thing.diameter, 0)} km" if thing.diameter else ""),
            ("Gravity", f"{number(thing.gravity)} g" if solid else ""),
            ("Atmosphere", worded(thing.atmosphere) if solid else ""),
            ("Water", f"{thing.water}%" if thing.water else ""),
            ("Fuel", "Available" if thing.has_fuel else ""),
            ("Visited", visits_text(players, thing.id)),
        ]
    if isinstance(thing, System):
        where = cell_name(players.settings, (thing.x, thing.y))
        port = "Yes" if thing.port else "None"
        return [
            ("Star", worded(thing.star)),
            ("Port", port),
            ("At", where),
            ("Visited", visits_text(players, thing.id)),
        ]
    faction = players.factions.get(getattr(thing, "faction", ""))
    return [("Faction", title_of(faction) if faction else "")]
