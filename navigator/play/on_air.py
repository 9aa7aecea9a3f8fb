"""What the GM has put on the players' screen: a route, a blackout, and which map it follows them to."""

from dataclasses import replace

from msgspec import structs

from navigator.campaign.campaign import Campaign
from navigator.campaign.fleet import believed_at
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship, Thing
from navigator.errors import NavigatorError
from navigator.geometry.projection import position, sheet_of
from navigator.geometry.scene import Sheet
from navigator.play.gate import Showing, Shown, for_players
from navigator.play.runner import TripRunner
from navigator.play.signals import Signal
from navigator.players.advice import expected
from navigator.players.chat import chat_summary

_UNKNOWN = "The players do not know all of this route, so it cannot be shown."


class OnAir:
    def __init__(self, runner: TripRunner) -> None:
        self.runner, self.plotter, self.session = runner, runner.plotter, runner.session
        self.changed = Signal()
        self.following = True
        self.black = False
        self.card = ""  # the id of the thing that is shown large
        self._offering: object = None  # the destination whose routes the crew may choose among
        self._last: tuple[object, Shown] | None = None
        self.session.closing.connect(self._draw_the_curtain)
        runner.flying.flying_on.connect(lambda: setattr(self, "card", ""))

    @property
    def route_shown(self) -> bool:
        ship = self.session.campaign.ship
        return self.plotter.shown if self.plotter.drafting else bool(ship and ship.trip and ship.course_seen == "shown")

    def shown(self) -> Shown:
        """What their screen holds now."""
        session, plotter, run = self.session, self.plotter, self.runner.run
        plot, dice = plotter.plot if plotter.shown else None, tuple(run.throws) if run else ()
        offered = tuple(plotter.options) if plot and self.offering else ()
        basis = session.campaign.revision, plot and (plot.course, plot.option), dice, offered, self.card
        last = self._last[1] if self._last else None
        if last and self._last and basis == self._last[0]:
            return last
        # The panel stays with its ship while the GM handles another, and a route stays while it is worked out afresh.
        waiting = bool(plot and not plot.option)
        showing = Showing(
            last.ship.id if last and last.ship else "", None if waiting else plot, dice, offered, self.card
        )
        shown = self._through_gate(showing)
        if waiting and plotter.busy and last:
            return replace(shown, heading=last.heading)
        self._last = basis, shown
        return shown

    def show_route(self, shown: bool) -> None:
        session, plotter, ship = self.session, self.plotter, self.session.campaign.ship
        if not shown:
            plotter.show(False)
            ships = (one for one in session.campaign.ships.values() if one.course_seen == "shown")
            session.put("Take the route off", *(structs.replace(one, course_seen="unshown") for one in ships))
        elif plotter.drafting:
            known = (
                plotter.option and not plotter.option.secret and self._through_gate(Showing(plot=plotter.plot)).route
            )
            plotter.show(bool(known))
            if not known:
                session.said.emit(_UNKNOWN)
        elif not (ship and ship.trip and ship.trip.course):
            session.said.emit("Plot a route first.")
        elif ship.course_seen != "gm-only" and expected(session.rulebook, session.campaign, session.players(), ship):
            session.put("Show the route", structs.replace(ship, course_seen="shown"))
        else:
            session.said.emit(_UNKNOWN)
        self.changed.emit()

    @property
    def offering(self) -> bool:
        return self.plotter.shown and self._offering == self.plotter.course.end

    def offer_choices(self, offered: bool) -> None:
        self._offering = self.plotter.course.end if offered else None
        self.show_route(offered or self.route_shown)

    def toggle_card(self) -> None:
        """Of what is selected, or else of where the ship is. The same again takes it away."""
        session, ship = self.session, self.shown().ship
        here = (ship.location.place or ship.location.system) if ship else ""
        wanted = next(iter(session.selection), here)
        if self.card and self.card in (wanted, here):
            self.show_card("")
        else:
            self.show_card(wanted)

    def show_card(self, id: str) -> None:
        known = not id or self._through_gate(Showing(card=id)).card
        if not known:
            self.session.said.emit("The players do not know that yet. Press C to chart it.")
        elif id and not self.session.watched:
            self.session.said.emit("The card is ready. Press F9 for the player window, or V to show it here.")
        self.card = id if known else ""
        self.changed.emit()

    def recap_of(self, since: float | None) -> Shown:
        """From that hour, with all that has been revealed in this sitting; or with None, from the last hand-out."""
        shown = self._through_gate(Showing(hand_out=True))
        if since is None:
            return shown
        found = (id for id in self.session.revealed if getattr(shown.campaign.get(id), "known", "") == "charted")
        return replace(shown, since=since, new=frozenset(found))

    def black_out(self, black: bool) -> None:
        self.black = black
        self.changed.emit()

    def follow(self, following: bool) -> None:
        self.following = following
        self.session.said.emit(f"The players' view {'follows yours' if following else 'holds still'}.")
        self.changed.emit()

    def for_chat(self, entry: str = "") -> str:
        """That entry of the log; else the plotted route as the crew would plan it; else their ship's last entry."""
        plot = None if entry else self.plotter.plot
        shown = self._through_gate(Showing(plot=plot))
        if not (subject := shown.campaign.log.get(entry) if entry else shown.route if plot else shown.entry):
            raise NavigatorError(shown.no_route or "There is nothing here that the players know of.")
        return chat_summary(shown.campaign, subject)

    def handling_a_secret(self, sought: Location | None = None) -> bool:
        """Where the GM looks could then give it away, so the players' view must not follow."""
        session, course, option = self.session, self.plotter.course, self.plotter.option
        ship, players = session.campaign.ship, session.players()
        spots = filter(None, [sought, course.start, *course.via, course.end])
        ids = [*session.selection, ship and ship.id, *(id for at in spots for id in (at.system, at.place))]
        ships = (session.campaign.ships.get(id) for id in (*ids, course.quarry) if id)
        elsewhere = any(believed_at(session.campaign, one) or one.last_seen for one in ships if one)
        return (
            bool(option and option.secret)
            or elsewhere
            or not all(players.holds(id) for id in (*ids, course.quarry) if id)
        )

    def why_held(self, sought: Location | None = None) -> str:
        """Why the players' view is not following the GM's, if it is not."""
        if not self.following:
            return "Follow my view is off (L)"
        return "you are handling a secret" if self.handling_a_secret(sought) else ""

    def _through_gate(self, showing: Showing) -> Shown:
        return for_players(self.session.rulebook, self.session.campaign, showing, self.session.players())

    def _draw_the_curtain(self) -> None:
        """The next campaign may be another table's, or a twin of this one whose secrets are not yet marked."""
        self._last, self.card, self._offering = None, "", None
        self.black |= self.session.watched


def knows(players: Campaign, sheet: Sheet) -> bool:
    things = [players.get(id) for id in (sheet.system, sheet.around) if id]
    return all(isinstance(thing, Thing) and thing.known == "charted" for thing in things)


def sheet_of_ship(players: Campaign, ship: Ship | None) -> Sheet:
    sheet = sheet_of(players, ship.location) if ship else Sheet()
    return sheet if knows(players, sheet) else Sheet()


def sheet_for(shown: Shown, held: Sheet, gms: Sheet | None, *, chase: bool) -> Sheet:
    """The GM's sheet if it is given and known; else the one held, or with `chase` one that has the ship on it."""
    players, ship = shown.campaign, shown.ship
    if gms and knows(players, gms):
        return gms
    lost_sight = chase and ship and not position(players, held, ship.location)
    return sheet_of_ship(players, ship) if lost_sight or not knows(players, held) else held
