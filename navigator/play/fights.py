"""An encounter from the moment that it is used until it ends. The table plays out the combat, and this keeps score.

What the GM writes on the sheet is kept in the encounter, and changes no ship until `ended` applies all of it at once.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fleet import believed_at, carried, leader_of, wing_of
from navigator.campaign.naming.secret_names import STRANGERS
from navigator.campaign.parts.facts import Part
from navigator.campaign.parts.fights import Combatant, Fight
from navigator.campaign.records import Craft, Encounter, LogEntry, Record, Ship, new_id
from navigator.campaign.space.whereabouts import in_orbit, title_of
from navigator.campaign.style.choices import Silhouette
from navigator.campaign.trips import Account, Line, Tokens, Tone
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.play.library import free_names, model_of
from navigator.travel.fly import encounters, logbook
from navigator.travel.fly.fleet.paths import are_together
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.harm import LAYERS
from navigator.travel.ruleset import Rulebook, Ruleset, Scan

WRITING = "Write on the sheet"
_GONE = ("destroyed", "ejected")
_MOST_TOKENS = 9


class BestScan(NamedTuple):
    """The ship with the best chance of making out what the other side is, and the check that it makes."""

    ship: Ship
    scan: Scan


def opened(campaign: Campaign, encounter: Encounter) -> Edit:
    """It happens: it enters the public log, its craft appear on the map, and its sheet has a row for each."""
    if not (ship := campaign.ships.get(encounter.ship) or campaign.ship):
        return encounters.dismissed(campaign, [encounter], "Use encounter")
    when, there = encounters.met_at(campaign, encounter, ship)
    entry = logbook.written(campaign, ship, when, "Encounter", (there, there), "", kind="encounter")
    fight = Fight(entry=entry.id, rows=tuple(_rows(campaign, encounter, ship)))
    notes = encounter.notes or (campaign.ships[encounter.other].notes if encounter.other else "")
    encounter = replace(encounter, state="open", ship=ship.id, fight=fight, notes=notes)

    def account(bare: Account, *, public: bool) -> Account:
        at = (believed_at(campaign, ship) if public else None) or there
        tokens = _tokens(campaign, encounter, Tokens(at=in_orbit(at), open=True), public=public)
        label = "" if encounter.other else encounters.summary(campaign, encounter, public=public)
        return replace(bare, outcome=label, tone="warning", met=tokens, parts=_parts(campaign, fight, public=public))

    told = entry.told and account(entry.told, public=True)
    entry = replace(entry, truth=account(entry.account, public=False), told=told, notes=encounter.notes)
    return campaign.edit("Use encounter", [encounter, entry])


def written(campaign: Campaign, encounter: Encounter, fight: Fight) -> Edit:
    """The sheet as the GM now has it. A craft that is out of the fight leaves the map at once."""
    encounter = replace(encounter, fight=fight)
    records: list[Record] = [encounter]
    if entry := campaign.log.get(fight.entry):

        def updated(account: Account | None, *, public: bool) -> Account | None:
            tokens = account and account.met and _tokens(campaign, encounter, account.met, public=public)
            return account and replace(account, met=tokens, parts=_parts(campaign, _blank(fight), public=public))

        records.append(replace(entry, truth=updated(entry.truth, public=False), told=updated(entry.told, public=True)))
    return campaign.edit(WRITING, records)


def reinforced(fight: Fight, craft: Craft) -> Fight:
    """The sheet with one more craft on the other side."""
    return replace(fight, rows=(*fight.rows, Combatant(craft=craft.id, opposing=True)))


def sheet_of(encounter: Encounter) -> Fight:
    return encounter.fight or Fight()


def subject_of(campaign: Campaign, row: Combatant) -> Ship:
    """The ship of a row as it was when the encounter began. A craft of the group is a new ship of its kind."""
    return campaign.ships[row.ship] if row.ship else model_of(campaign.roster[row.craft])


def has_hull(rulebook: Rulebook, campaign: Campaign, row: Combatant) -> bool:
    """Whether damage counts against figures. Otherwise it is only logged, and the GM says what is destroyed."""
    stated = bool(row.ship) or not {"hull", "full_hull"}.isdisjoint(campaign.roster[row.craft].values)
    return stated and "hull" in rulebook.fields_read(campaign)


def tank_rules(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Ruleset | None:
    """The ruleset whose tank a fight draws on: that of the stage being flown, if it keeps one."""
    flight = flight_of(ship)
    in_use = sorted(rulebook.in_use(campaign), key=lambda one: not (flight and flight.step.ruleset == one.id))
    return next((ruleset for ruleset in in_use if ruleset.tank(campaign, ship)), None)


def after(rulebook: Rulebook, campaign: Campaign, row: Combatant) -> Ship:
    """The ship as its row leaves it. Damage comes off the shields, then the armor, then the hull."""
    ship = subject_of(campaign, row)
    left = row.damage if has_hull(rulebook, campaign, row) else 0
    for layer in LAYERS if left else ():
        taken = min(left, getattr(ship, layer))
        ship = replace(ship, **{layer: getattr(ship, layer) - taken})
        left -= taken
    if row.fuel and (ruleset := tank_rules(rulebook, campaign, ship)):
        ship = ruleset.burn(campaign, ship, row.fuel)
    if row.fate == "fled":
        ship = replace(ship, hunts="")
    holed = row.damage and has_hull(rulebook, campaign, row) and not ship.hull
    return replace(ship, status="destroyed", hull=0) if holed or row.fate in _GONE else ship


def with_damage(rulebook: Rulebook, campaign: Campaign, row: Combatant, damage: int) -> Combatant:
    """Damage that takes the last of a hull marks the craft destroyed, and correcting it takes the mark away."""
    was_holed, is_holed = (
        after(rulebook, campaign, replace(row, damage=amount, fate="")).status == "destroyed"
        for amount in (row.damage, damage)
    )
    if is_holed and row.fate != "ejected":
        return replace(row, damage=damage, fate="destroyed")
    return replace(row, damage=damage, fate="" if was_holed and row.fate == "destroyed" else row.fate)


def lookout(rulebook: Rulebook, campaign: Campaign, encounter: Encounter) -> BestScan | None:
    """None if the rules have no such check, or there is nothing to make out."""
    rows = sheet_of(encounter).rows
    ours = (campaign.ships[row.ship] for row in rows if row.ship and not row.opposing)
    able = [
        BestScan(ship, scan)
        for ship in ours
        for ruleset in rulebook.in_use(campaign)
        if ship.known == "charted" and (scan := ruleset.scan(campaign, ship))
    ]
    best = max(able, key=lambda one: (one.ship.crewed, one.scan.needs), default=None)
    return best if any(row.opposing for row in rows) else None


def scanned(rulebook: Rulebook, campaign: Campaign, encounter: Encounter, roll: int) -> Edit:
    """The one check that an encounter allows. If it succeeds, the players see the other side's figures."""
    fight = sheet_of(encounter)
    best = lookout(rulebook, campaign, encounter)
    if not best:
        raise NavigatorError("These rules have no check for sizing up an encounter.")
    if fight.scan_roll is not None:
        raise NavigatorError(f"The {best.scan.name} has been made for this encounter.")
    passed = roll <= best.scan.needs
    records: list[Record] = [replace(encounter, fight=replace(fight, scan_roll=roll, scanned=passed))]
    check = f"{best.ship.pilot or title_of(best.ship)} {'passed' if passed else 'failed'} the {best.scan.name}"

    def amended(account: Account | None, *, public: bool) -> Account | None:
        figures = tuple(dict.fromkeys(_figures(rulebook, campaign, fight, public=public))) if passed else ()
        tokens = account and account.met and replace(account.met, figures=figures)
        return account and replace(account, roll=str(roll), check=check, met=tokens)

    if entry := campaign.log.get(fight.entry):
        records.append(replace(entry, truth=amended(entry.truth, public=False), told=amended(entry.told, public=True)))
    return campaign.edit(best.scan.name, records)


def ended(rulebook: Rulebook, campaign: Campaign, encounter: Encounter) -> Edit:
    """All that the sheet says is done to the ships and written in the log. Its time has yet to pass."""
    fight = sheet_of(encounter)
    # The GM may have edited a ship's hull since its damage was written down.
    fight = replace(fight, rows=tuple(with_damage(rulebook, campaign, row, row.damage) for row in fight.rows))
    encounter = replace(encounter, fight=fight)
    records: list[Record] = [after(rulebook, campaign, row) for row in fight.rows if row.ship]
    records += _survivors(rulebook, campaign, encounter)
    if entry := campaign.log.get(fight.entry):
        records.append(_closed(campaign, encounter, entry))
    if campaign.ship and any(isinstance(one, Ship) and one.id not in campaign.ships for one in records):
        records.append(replace(campaign.settings, active_ship=campaign.ship.id))
    name = f"End {encounter.name or 'the encounter'}"
    return campaign.edit(name, records).then(encounters.dismissed(campaign, [encounter]))


def called_off(campaign: Campaign, edit: Edit) -> Edit:
    """The edit, with the craft of any open encounter that it deletes taken off the map."""
    deleted = (old for old, new in edit.changes if isinstance(old, Encounter) and old.state == "open" and not new)
    changed = {change.record.id: change.after for change in edit.changes}
    entries = (changed.get(id) or campaign.log.get(id) for id in (sheet_of(one).entry for one in deleted))
    closed = [logbook.amended(entry, _without_tokens) for entry in entries if isinstance(entry, LogEntry)]
    return edit.then(campaign.edit("", closed))


def _without_tokens(account: Account) -> Account:
    return replace(account, met=account.met and replace(account.met, open=False, craft=()))


def figures_of(rulebook: Rulebook, campaign: Campaign, row: Combatant) -> str:
    """What a scan shows of one craft: only the figures that it has, and that these rules use."""
    ship = subject_of(campaign, row)
    read = rulebook.fields_read(campaign)
    stated = read if row.ship else read & {"si", *campaign.roster[row.craft].values}
    parts = [f"SI {ship.si:,}"] if "si" in stated else []
    parts += [f"{number(ship.speed)} {ship.speed_unit}"] if "speed" in stated else []
    parts += (f"{layer} {getattr(ship, layer):,}" for layer in LAYERS if {layer, f"full_{layer}"} & stated)
    return " · ".join(parts)


def _rows(campaign: Campaign, encounter: Encounter, ship: Ship) -> Iterator[Combatant]:
    other = campaign.ships.get(encounter.other)
    theirs = wing_of(campaign, other) if other else []
    ours = [*wing_of(campaign, leader_of(campaign, ship)), *(one for one in carried(campaign, ship) if one.crewed)]
    crews = (one for one in campaign.ships.values() if one.crewed and not one.aboard and ship.crewed)
    ours += (one for one in crews if one not in ours and are_together(campaign, ship.location, one.location))
    for one in (*(one for one in ours if one not in theirs), *theirs):
        if one.status != "destroyed":
            yield Combatant(ship=one.id, opposing=one in theirs)
    yield from (Combatant(craft=id, opposing=True) for id in encounter.group)


def _name(campaign: Campaign, row: Combatant, *, public: bool) -> str:
    """It is empty for a ship that the players have no idea of."""
    if not row.ship:
        return encounters.craft_name(campaign, campaign.roster[row.craft], public=public)
    ship = campaign.ships[row.ship]
    if public and ship.known != "charted":
        return STRANGERS if ship.known == "detected" else ""
    return title_of(ship)


def _tokens(campaign: Campaign, encounter: Encounter, tokens: Tokens, *, public: bool) -> Tokens:
    """Only the craft of a group are drawn, since a ship is on the map already."""
    fighting = tuple(row.craft for row in sheet_of(encounter).rows if row.craft and not row.fate)
    shapes: tuple[Silhouette, ...] = tuple(
        "arrow" if public and encounters.is_strange(campaign, craft) else craft.silhouette
        for craft in (campaign.roster[id] for id in fighting[:_MOST_TOKENS])
    )
    if not (encounter.other or any(row.opposing for row in sheet_of(encounter).rows)):
        shapes = ("arrow",)
    group = encounters.group_text(campaign, replace(encounter, group=fighting), public=public)
    return replace(tokens, name=encounter.shown_as or group or STRANGERS, craft=shapes)


def _figures(rulebook: Rulebook, campaign: Campaign, fight: Fight, *, public: bool) -> Iterator[Line]:
    for row in fight.rows:
        if row.opposing and (name := _name(campaign, row, public=public)):
            yield Line(name, figures_of(rulebook, campaign, row))


def _blank(fight: Fight) -> Fight:
    """The same craft with nothing written against them, since the log takes the figures only at the end."""
    rows = (Combatant(ship=row.ship, craft=row.craft, opposing=row.opposing) for row in fight.rows)
    return replace(fight, rows=tuple(rows))


def _parts(campaign: Campaign, fight: Fight, *, public: bool) -> tuple[Part, ...]:
    """A ship that the players do not know of has no part in their account, even if they chart it later."""
    named = ((row, _name(campaign, row, public=public)) for row in fight.rows)
    return tuple(
        Part(
            ship=row.ship,
            name="" if row.ship else name,
            opposing=row.opposing,
            damage=row.damage,
            fuel=row.fuel,
            fate=row.fate,
        )
        for row, name in named
        if name
    )


def _closed(campaign: Campaign, encounter: Encounter, entry: LogEntry) -> LogEntry:
    fight = sheet_of(encounter)

    def closed(account: Account | None, *, public: bool) -> Account | None:
        parts = _parts(campaign, fight, public=public)
        lost = any(part.fate in _GONE and not part.opposing for part in parts)
        tone: Tone = "danger" if lost else "warning"
        return account and replace(_without_tokens(account), hours=fight.hours, tone=tone, parts=parts)

    truth, told = closed(entry.truth, public=False), closed(entry.told, public=True)
    return replace(entry, truth=truth, told=told, story=fight.line or entry.story, notes=encounter.notes)


def _survivors(rulebook: Rulebook, campaign: Campaign, encounter: Encounter) -> list[Ship]:
    """The craft that the GM keeps as ships.

    Those that fled are hidden, and so is any that would show a lost crew where it really is.
    """
    met = campaign.ships.get(encounter.ship) or campaign.ship
    kept: list[Ship] = []
    leaders: dict[object, str] = {}
    for row in (row for row in sheet_of(encounter).rows if row.craft and row.keep and met):
        ship = after(rulebook, campaign, row)
        craft = campaign.roster[row.craft]
        if not met or ship.status == "destroyed":
            continue
        taken = {one.name for one in kept}
        name = next(name for name in free_names(campaign, craft, len(kept) + 1) if name not in taken)
        ship = replace(ship, id=new_id(), name=name, location=in_orbit(met.location), notes=craft.notes)
        if row.fate == "fled" or believed_at(campaign, met):
            ship = replace(ship, known="hidden")
        elif encounters.is_strange(campaign, craft):
            ship = replace(ship, known="detected")
        leader = leaders.setdefault((ship.faction, ship.known), ship.id)
        kept.append(replace(ship, leader="" if leader == ship.id else leader))
    return kept
