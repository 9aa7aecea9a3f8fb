"""What the GM can do with several ships: wings, carriers, hunts and contacts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fleet import is_friend, wing_of, wingmen
from navigator.campaign.records import Encounter, Known, Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.play import fights
from navigator.play.plotter import Plotter
from navigator.travel.fly import encounters
from navigator.travel.fly.fleet import company
from navigator.travel.fly.fleet.timetables import timetable_of
from navigator.travel.fly.reveals import revealing

_MOST_BESIDE = 3


class Act(NamedTuple):
    label: str
    run: Callable[[], object]
    symbol: str


class Fleet:
    def __init__(self, plotter: Plotter) -> None:
        self.plotter = plotter
        self.session = plotter.session

    @property
    def selected(self) -> list[Ship]:
        return [record for record in self.session.selected if isinstance(record, Ship)]

    def form_wing(self) -> None:
        """Makes a wing of the selected ships. The active one leads, if it is among them."""
        ships = self.selected
        active = self.session.campaign.ship
        if len(ships) < 2:
            self.session.said.emit("Select two or more ships first: on the Fleet tab, or with the Edit tool.")
            return
        leader = next((one for one in ships if one is active), ships[0])
        if self._do(company.joined, leader, [one for one in ships if one is not leader]):
            self.session.said.emit(f"{title_of(leader)} leads a wing of {len(wing_of(self.session.campaign, leader))}.")

    def split(self, ships: Sequence[Ship] = ()) -> None:
        active = self.session.campaign.ship
        self._do(company.split, ships or self.selected or ([active] if active else []))

    def put_aboard(self, ship: Ship, carrier: Ship) -> None:
        self._do(partial(company.docked, anywhere=True), ship, carrier)

    def set_hunt(self, hunter: Ship, quarry: Ship | None) -> None:
        """A standing order to go on after the quarry wherever it is known to go. None calls the hunt off."""
        name = f"Send {title_of(hunter)} after {title_of(quarry)}" if quarry else "Call off the hunt"
        self.session.put(name, replace(hunter, hunts=quarry.id if quarry else ""))

    def set_each_rolls(self, ship: Ship, each_rolls: bool) -> None:
        self.session.put("Change who rolls", replace(ship, each_rolls=each_rolls))

    def make_timetable(self) -> None:
        """Gives the active ship the plotted course as its timetable."""
        ship = self.session.campaign.ship
        course = self.plotter.course
        if ship and self.session.put(
            f"Give {title_of(ship)} a timetable", replace(ship, timetable=timetable_of(ship, course))
        ):
            self.plotter.clear()
            self.session.select([ship.id])

    def acts(self, ship: Ship, only: Ship | None = None) -> Iterator[Act]:
        """What the ship can do now about its carrier, its wing and the ships beside it; or about `only` that one."""
        rulebook = self.session.rulebook
        campaign = self.session.campaign
        if ship.aboard and not only:
            yield Act("Launch", partial(self._do, company.launched, ship), "rocket-launch")
        if (leader := campaign.ships.get(ship.leader)) and not only:
            yield Act(f"Leave {title_of(leader)}", partial(self.split, [ship]), "git-fork")
        elif wingmen(campaign, ship) and not only:
            yield Act("Split the wing", partial(self.split, [ship]), "git-fork")
        near = [] if ship.aboard or ship.leader else company.beside(rulebook, campaign, ship)
        for other in [one for one in near if not only or one.id == only.id][:_MOST_BESIDE]:
            name = title_of(other)
            if other.berths:
                yield Act(f"Dock with {name}", partial(self._do, company.docked, ship, other), "anchor")
            if other.crewed and ship.crewed and not other.trip:
                yield Act(f"Take {name} into the wing", partial(self._do, company.joined, ship, [other]), "git-merge")
            elif other.trip or other.timetable:
                yield Act(f"Escort {name}", partial(self._do, company.joined, other, [ship]), "git-merge")
                follow = partial(company.joined, shadowing=True)
                yield Act(f"Follow {name}", partial(self._do, follow, other, [ship]), "eye")

    def answer(self, contact: Encounter, known: Known | None, *, fight: bool = False) -> None:
        """Show the other ship to the players and log it, or with None say nothing. A meeting opens the sheet."""
        session = self.session
        campaign = self.session.campaign
        if not known:
            session.record(encounters.dismissed(campaign, [contact], "Dismiss contact"))
            return
        step = object()
        shown = revealing(campaign, wing_of(campaign, campaign.ships[contact.other]), known)
        with session.at_once():
            session.record(Edit("Show the contact", shown.changes), step)
            happens = fights.opened if fight or opens_a_sheet(campaign, contact) else encounters.used
            session.record(Edit("Show the contact", happens(campaign, contact).changes), step)

    def notice(self, contact: Encounter, *, fight: bool = False) -> None:
        """The crew sees the other ship, and learns no more of it than that it is there."""
        other = self.session.campaign.ships[contact.other]
        self.answer(contact, "detected" if other.known == "hidden" else other.known, fight=fight)

    def _do(self, change: Callable[..., Edit], *ships: object) -> bool:
        """It also answers the card of a meeting that it follows from."""
        session = self.session
        campaign = self.session.campaign
        try:
            edit = change(session.rulebook, campaign, *ships)
        except NavigatorError as error:
            session.said.emit(str(error))
            return False
        ids = {
            one.id for part in ships for one in (part if isinstance(part, list) else [part]) if isinstance(one, Ship)
        }
        met = [one for one in encounters.waiting(campaign) if one.other and {one.ship, one.other} <= ids]
        return session.record(edit.then(encounters.dismissed(campaign, met)))


def opens_a_sheet(campaign: Campaign, contact: Encounter) -> bool:
    """Coming alongside a stranger is an encounter. Seeing one far off, or coming home to a friend, is not."""
    return contact.contact == "meets" and not is_friend(campaign, campaign.ships[contact.other])
