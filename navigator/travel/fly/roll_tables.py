"""The GM's roll tables in play: mishaps, incidents, Despair, and encounters by territory or hazard."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.own_records import RollTable, Use
from navigator.campaign.parts.shapes import contains
from navigator.campaign.records import Region, Terrain
from navigator.campaign.space.whereabouts import galaxy_point, title_of
from navigator.campaign.time.dated import exists
from navigator.campaign.trips import Event, Result
from navigator.dice.notation import read_dice
from navigator.errors import NavigatorError
from navigator.homebrew.tables import covers, fault_in
from navigator.travel.fly.pace import hour_at
from navigator.travel.ruleset import Stage
from navigator.travel.tracks import crosses, first_share_in


def rolled(table: RollTable, random: Random) -> str:
    """Such as "Mishaps, 4: the coils burn out". Raises `NavigatorError` for a table that cannot be rolled on."""
    if fault := fault_in(table.dice, [span for span, _ in table.rows]):
        raise NavigatorError(f"{title_of(table)}: {fault}")
    throw = read_dice(table.dice).throw(random)
    return f"{title_of(table)}, {throw.text}: {next(text for span, text in table.rows if covers(span, throw.value))}"


def with_tables(campaign: Campaign, stage: Stage, result: Result, random: Random) -> Result:
    """What a table says is for the GM. The crew hears it from them."""
    if not campaign.roll_tables:
        return result

    def drawn(use: Use) -> Iterator[tuple[RollTable, float]]:
        """Those of one place before those for anywhere."""
        tables = sorted(campaign.roll_tables.values(), key=lambda table: (not table.where, table.name, table.id))
        for table in tables:
            sound = table.use == use and not fault_in(table.dice, [span for span, _ in table.rows])
            if sound and (share := _share_in(campaign, stage, table.where)) is not None:
                yield table, share

    def told(event: Event) -> Event:
        found = next(drawn("encounter" if event.kind == "encounter" else event.table or "by-hand"), None)
        if not found or not (event.table or event.kind == "encounter"):
            return event
        text = rolled(found[0], random)
        return (
            replace(event, text=text, sources=(found[0].id,))
            if event.kind == "encounter"
            else replace(event, text=text)
        )

    events = list(map(told, result.events))
    mishap = result.outcome == "critical-failure" or result.status in ("stalled", "adrift", "lost")
    if mishap and result.status != "destroyed" and (found := next(drawn("mishap"), None)):
        events.append(Event(hour=result.hours, text=rolled(found[0], random), kind="incident"))
    for table, share in drawn("encounter") if stage.track else ():
        if random.randrange(100) < table.chance and (hour := hour_at(result, share)) is not None:
            events.append(Event(hour=hour, text=rolled(table, random), kind="encounter", sources=(table.id,)))
    return replace(result, events=tuple(sorted(events, key=lambda event: event.hour)))


def _share_in(campaign: Campaign, stage: Stage, where: str) -> float | None:
    """How far along the stage it is in that region, hazard or faction's territory; None if it never is."""
    if not where:
        return 0.5
    areas = [one for one in campaign.regions.values() if where in (one.id, one.faction)]
    hazards = [campaign.terrain[where]] if where in campaign.terrain else []
    here = galaxy_point(campaign, stage.step.start)
    candidates: list[Terrain | Region] = [*areas, *hazards]
    for area in (one for one in candidates if exists(one, campaign.settings.clock)):
        if stage.track and crosses(stage.track, area):
            return max(first_share_in(stage.track, area), 0.5 if isinstance(area, Region) else 0.0)
        if isinstance(area, Region) and contains(area.shape, here)[0]:
            return 0.5
    return None
