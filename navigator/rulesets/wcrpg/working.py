"""A transit's plan as the GM reads it: the working line by line, the warnings and the marks on the map."""

from navigator.campaign.trips import Line
from navigator.figures import count, down, duration, number, percent
from navigator.rulesets.wcrpg.figures import Figures, Flown
from navigator.rulesets.wcrpg.terrain import Hazard
from navigator.travel.passage import Mark, Plan
from navigator.travel.stages.inside import KM_AN_AU


def plan_of(transit: Figures) -> Plan:
    flown, distance = transit.flown(), transit.distance
    watch = transit.watch(flown.hours * flown.reach)
    encounters = [watch.line()] if watch and watch.checks else []
    marks = [Mark(hazard.share, hazard.row.title, "hazard") for hazard in transit.hazards if hazard.share is not None]
    values = {"distance_km": distance.km, "distance_au": distance.km / KM_AN_AU, "dc": flown.check.dc}
    return Plan(
        hours=flown.hours,
        fuel=flown.fuel,
        figures=(Line("Distance", distance.shown), flown.check.figure(), *encounters),
        working=(
            *distance.lines,
            *_check_lines(transit, flown),
            *_fuel_lines(transit, flown),
            *_shield_lines(transit),
            *encounters,
        ),
        warnings=(
            *map(_warning, (*transit.waves, *transit.hazards)),
            *_gravity_warnings(transit, flown),
            *_orbit_warnings(transit),
        ),
        marks=(*marks, *([Mark(flown.reach, "Fuel runs out", "dry")] if flown.reach < 1 else [])),
        refusal=_refusal(transit, flown),
        values=values | ({"encounters": watch.expected()} if watch else {}),
    )


def _check_lines(transit: Figures, flown: Flown) -> list[Line]:
    speed = f"{number(transit.speed)} {transit.speed_unit}" + (" under impulse" if transit.impulse else "")
    lines = [Line("Time", duration(flown.hours), f"The distance at {speed}."), *transit.skill.lines()]
    if transit.impulse:
        lines.append(Line("Hours", "0", "Under impulse, time does not lower the DC."))
    else:
        lines.append(Line("Hours", number(-down(flown.hours)), "One for each whole hour of the trip."))
    lines += [
        Line(hazard.title, number(-hazard.row.modifier), f"{_why_counted(hazard)}.", sources=hazard.sources)
        for hazard in transit.hazards
    ]
    taken = [line.value.removeprefix("−") for line in lines[2:] if line.value != "0"]
    sum_ = " − ".join([number(transit.skill.dc), *taken]) + f" = {number(flown.check.dc)}. " if taken else ""
    check = Line("DC", number(flown.check.dc), f"{sum_}Roll this or less on d%: {percent(flown.check.chance)}.")
    return [*lines, check, flown.check.criticals()]


def _why_counted(hazard: Hazard) -> str:
    if hazard.row.system_wide:
        where = "System-wide" if hazard.share is None else "System-wide, and passed close by"
    else:
        where = "Counted by the GM" if hazard.share is None else "On the path"
    return f"{where}; {hazard.ground.replace('_', ' ')} terrain"


def _fuel_lines(transit: Figures, flown: Flown) -> list[Line]:
    scale, lines = transit.distance.scale, []
    if transit.fuel_factor != 1:
        worst = tuple(id for hazard in transit.hazards if hazard.ground == transit.ground for id in hazard.sources)
        why = f"The worst terrain is {transit.ground.replace('_', ' ')}."
        lines.append(Line("Fuel factor", f"× {number(transit.fuel_factor)}", why, house=True, sources=worst))
    why = f"One point for {scale.text(scale.per_point)}, to nearest, and at least 1 for any move."
    return [*lines, Line("Fuel", number(flown.fuel), why)]


def _shield_lines(transit: Figures) -> list[Line]:
    defences, struck = transit.defences, any(hazard.blows(failed=True) for hazard in transit.hazards)
    if not (defences.recharge and defences.full and struck):
        return []
    return [Line("Shields recharge", f"in {duration(defences.recharge)}", "Counted from the last damage.", house=True)]


def _warning(hazard: Hazard) -> Line:
    verb = "Crosses " if hazard.share is not None and not hazard.row.system_wide else ""
    title = hazard.title.lower() if verb and not hazard.name else hazard.title
    deadly = hazard.fatal or hazard.annihilates
    return Line(verb + title, why=hazard.effects(), tone="danger" if deadly else "warning", sources=hazard.sources)


def _gravity_warnings(transit: Figures, flown: Flown) -> list[Line]:
    """The plan leaves gravity's extra AU out, so say if they could empty the tank."""
    ways = transit.extra_au()
    dry = sum(weight for extra_au, weight in ways.items() if extra_au and transit.flown(extra_au).reach < 1)
    if not dry or flown.reach < 1:
        return []
    why = f"With gravity's extra AU the trip takes up to {number(transit.flown(max(ways)).fuel)} fuel."
    return [Line("May run dry", percent(dry / sum(ways.values())), why, tone="danger", sources=transit.massive)]


def _orbit_warnings(transit: Figures) -> list[Line]:
    if not (world := transit.world) or world.orbit_years(launched=False):
        return []
    why = "Its gravity and atmosphere bring down any ship that stays."
    return [Line("No orbit holds at the destination", why=why, tone="warning", sources=world.sources)]


def _refusal(transit: Figures, flown: Flown) -> str:
    if transit.grounded:
        return transit.grounded
    if impossible := next((hazard for hazard in transit.hazards if hazard.ground == "impossible"), None):
        return f"The course passes close to {impossible.title}, which is Impossible terrain."
    if flown.reach < 1:
        return (
            f"The trip takes {number(flown.fuel)} fuel and the ship has {number(transit.tank or 0)}: "
            f"it runs dry {percent(flown.reach)} of the way there."
        )
    return ""


def gravity_lines(transit: Figures, extra_au: int) -> list[Line]:
    """How the plan changes once gravity's dice are in."""
    if not extra_au:
        return []
    flown, on_nav_map = transit.flown(extra_au), transit.gravity_scale.unit == "squares"
    why = f"That is {count(transit.stretch(extra_au), 'square')}. " if on_nav_map else ""
    why += f"The trip now takes {duration(flown.hours)} and {number(flown.fuel)} fuel, at DC {number(flown.check.dc)}."
    return [Line("Gravity", f"+{extra_au} AU", why, house=on_nav_map, sources=transit.massive)]
