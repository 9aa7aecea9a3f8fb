"""What the inspector says about a record, above its fields."""

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, orbit_name
from navigator.campaign.records import Record, Thing
from navigator.campaign.space.ephemeris import ellipse_of, goes_round, orbit_time, position_of
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.time.calendar import date_of
from navigator.figures import number, worded
from navigator.ui.forms.naming import noun_of


def kind_of(record: Record) -> str:
    if isinstance(record, Thing) and record.known == "detected" and not record.name:
        return "contact"
    return worded(record.kind) if isinstance(record, r.Place | r.Terrain | r.Region) else noun_of(record)


def remark_on(campaign: Campaign, record: Record) -> str:
    """What its fields do not make plain."""
    match record:
        case r.Ship(location=location) | r.Pin(location=location):
            return f"At {_where(campaign, location)}."
        case r.Journey():
            return f"To {_where(campaign, record.course.end)}."
        case r.Encounter(state="planned"):
            return _trigger(campaign, record)
        case r.Backdrop():
            return (
                "To align it, drag a landmark onto its place on the map, then Shift-drag a second onto its own. "
                "Players see the picture only once it is charted."
            )
        case r.Place(parent=""):
            model = campaign.systems[record.system].model
            if model == "nav" and not record.square:
                return "Travel here is by the nav map, and this is not on it. Give it a square, or derive a nav map."
            if model == "orbits" and not record.orbit and record.kind != "star":
                return "Travel here is by orbits, and this has none. Tick Orbit to give it one."
    return _motion(campaign, record) if isinstance(record, r.Place) else ""


def _motion(campaign: Campaign, place: r.Place) -> str:
    """Its fields give the quadrant that it set out from."""
    path = ellipse_of(campaign, place)
    now = position_of(campaign, place)
    if not (path and now and goes_round(place) and (campaign.settings.planets_move or orbit_time(campaign.settings))):
        return ""
    pace = f" It goes round in {number(path.period / 24, 1)} days." if campaign.settings.planets_move else ""
    return f"Now at {orbit_name(now, of_planet=bool(place.parent))}.{pace}"


def _where(campaign: Campaign, location: Location) -> str:
    system = f", {title_of(campaign.systems[location.system])}" if location.place else ""
    return name_of(campaign, location) + system


def _trigger(campaign: Campaign, encounter: r.Encounter) -> str:
    date = "" if encounter.hour is None else date_of(campaign.settings, encounter.hour)
    if not (spot := campaign.get(encounter.place or encounter.system)):
        return f"It happens at {date}." if date else "Give it a system, a place or an hour, or it will never happen."
    return f"It lies in wait at {title_of(spot)}{(f' from {date}' if date else '')}."
