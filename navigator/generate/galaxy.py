"""A whole campaign from a seed."""

from collections import defaultdict
from random import Random
from typing import get_args

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import folded
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Lane, Settings, Ship, System, new_id
from navigator.campaign.space.grids import hex_centre
from navigator.errors import NavigatorError
from navigator.generate.interior import customs_of, fill, nebulae_around
from navigator.generate.lore import Lore, read_lore, told_of
from navigator.generate.names import system_names, words
from navigator.generate.stars import GalaxyShape, scatter, star_classes
from navigator.homebrew.adoption import adopting
from navigator.progress import Progress, unwatched
from navigator.travel.ruleset import Rulebook, Ruleset

SHAPES: tuple[GalaxyShape, ...] = get_args(GalaxyShape)
MAX_GENERATED = 100_000
_SHIPS = ("Far Lantern", "Second Wind", "Patient Heron", "Long Errand", "Morning Debt", "Quiet Comet", "Honest Magpie")
_PORT_SHARE = 0.6


def generate_galaxy(
    rulebook: Rulebook,
    systems: int,
    seed: int | str,
    ruleset: str = "jumps",
    shape: str = "spiral",
    interiors: bool = False,
    progress: Progress = unwatched,
    lore: Lore | None = None,
) -> Campaign:
    """The same arguments give the same campaign, and the same seed gives the same stars under any ruleset."""
    if not 1 <= systems <= MAX_GENERATED:
        raise NavigatorError(f"A generated galaxy has from 1 to {MAX_GENERATED:,} systems, not {systems:,}.")
    if not (form := next((known for known in SHAPES if known == shape.strip().lower()), None)):
        raise NavigatorError(f"There is no shape “{shape}”. Choose from {', '.join(SHAPES)}.")
    settings = rulebook.settings_for(ruleset, "")
    local, stellar = rulebook.in_use(Campaign(settings))
    share = 0.15 if interiors else 1.0
    seed = repr(folded(str(seed))).strip("'")  # as typed in any case, and with nothing unprintable
    random = Random(f"galaxy {seed}")
    settings = replace(
        settings,
        id=new_id(Random(f"{seed} {systems} {form} {stellar.id} {interiors}")),
        grid=stellar.grid[0],
        grid_size=float(stellar.grid[1]),
        notes=f"Generated from seed {seed}: {form}, size {systems:,}.",
    )
    campaign = _chart(
        settings, systems, form, stellar.spacing, random, lambda done, doing: progress(done * share, doing)
    )
    progress(0.9 * share, "Fitting the rules")
    campaign = _furnished(campaign, stellar, random)  # first, since any lanes that it adds need jump points
    if interiors:
        _fill_all(campaign, random, lambda done, doing: progress(share + done * (1 - share), doing))
    progress(1.0, "Fitting the rules")
    campaign = _furnished(campaign, local, random)
    if rule := settings.own_rule:
        campaign.apply(campaign.edit("", adopting(campaign, rule)))
    return told_of(campaign, lore or read_lore(None), Random(f"lore {seed}"))


def _furnished(campaign: Campaign, ruleset: Ruleset, random: Random) -> Campaign:
    """A copy of the campaign with what the ruleset adds. Being a copy, it has no indexes to go stale."""
    twin = campaign.copy()
    for record in ruleset.furnish(campaign, random):
        if isinstance(record, Settings):
            twin.settings = record
        else:
            twin.tables[record.table][record.id] = record
    return twin


def _chart(
    settings: Settings, count: int, shape: GalaxyShape, spacing: float, random: Random, progress: Progress
) -> Campaign:
    from navigator.generate import lanes, regions  # late: they bring in scipy and shapely

    progress(0.0, "Scattering stars")
    rng = np.random.default_rng(random.getrandbits(128))
    xy = scatter(shape, count, rng)
    stars = star_classes(xy, shape, rng)
    stars[0] = "yellow"  # home
    xy += 1.5 - xy.min(axis=0)  # so that the grid counts from A-1 or 0101
    progress(0.1, "Laying lanes")
    network = lanes.weave(xy, rng)
    progress(0.4, "Opening trade routes")
    hubs = lanes.spread(xy, max(round(count**0.6 / 2), 2))
    major = lanes.trunks(network, hubs, rng)
    ports = rng.random(count) < _PORT_SHARE
    ports[hubs] = ports[network.ends[major]] = True

    progress(0.5, "Naming systems")
    lexicon = words(random)
    rows = zip(_on_grid(settings, xy * spacing), stars, ports.tolist(), system_names(random, lexicon), strict=False)
    model = customs_of(Campaign(settings)).model
    systems = [
        System(id=new_id(random), name=name, x=x, y=y, star=star, port=port, model=model)
        for (x, y), star, port, name in rows
    ]
    progress(0.7, "Charting lanes")
    joined = [
        Lane(id=new_id(random), a=systems[a].id, b=systems[b].id, kind="major" if trunk else "minor")
        for a, b, trunk in zip(*network.ends.T.tolist(), major.tolist(), strict=True)
    ]
    for a, b in lanes.wormholes(network, min(int(count**0.5 / 7), 5), rng):
        joined.append(Lane(id=new_id(random), a=systems[a].id, b=systems[b].id, kind="wormhole"))

    progress(0.85, "Drawing borders")
    powers = regions.powers(network, lanes.spread(xy, regions.faction_count(count)), spacing, random, lexicon)
    home = Location(system=systems[0].id)
    ship = Ship(id=new_id(random), name=random.choice(_SHIPS), location=home, crewed=True, faction=powers[0].id)
    name = f"{next(lexicon)} {shape.capitalize()}"
    clouds = regions.clouds(xy, spacing, random, lexicon)
    return Campaign(replace(settings, name=name, active_ship=ship.id), [*systems, *joined, *powers, *clouds, ship])


def _on_grid(settings: Settings, xy: Floats) -> list[list[float]]:
    """On a hex grid a star stands in the middle of its hex, unless another got there first."""
    if settings.grid == "hex":
        # Hex centres are two rectangular lattices, and the nearer of the two candidates is the hex.
        period = np.array([hex_centre(3, 1)[0], 1]) * settings.grid_size
        odd, even = (xy / period).round() * period, (np.floor(xy / period) + 0.5) * period
        centres = np.where((np.hypot(*(odd - xy).T) < np.hypot(*(even - xy).T))[:, None], odd, even)
        first = np.unique(centres.round(3) @ [1, 1j], return_index=True)[1]
        xy[first] = centres[first]
    points: list[list[float]] = xy.round(6 if settings.grid == "hex" else 2).tolist()
    return points


def _fill_all(campaign: Campaign, random: Random, progress: Progress) -> None:
    """Writes to the tables directly: nothing has indexed them yet."""
    lanes_at = defaultdict(list)
    for lane in campaign.lanes.values():
        lanes_at[lane.a].append(lane.id)
        lanes_at[lane.b].append(lane.id)
    systems = list(campaign.systems.values())
    customs = customs_of(campaign)
    for done, (system, nebula) in enumerate(zip(systems, nebulae_around(campaign, systems), strict=True)):
        if done % 100 == 0:
            progress(done / len(campaign.systems), "Forming planets")
        lanes = [campaign.lanes[id] for id in lanes_at[system.id]]
        for record in fill(campaign, system, lanes, nebula, customs, random, random):
            campaign.tables[record.table][record.id] = record
    ship = campaign.ships[campaign.settings.active_ship]
    dock = next(place for place in campaign.places.values() if place.kind == "base")  # home is filled first
    campaign.ships[ship.id] = replace(ship, location=Location(system=dock.system, place=dock.id))
