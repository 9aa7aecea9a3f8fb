"""What the GM has put on the players' screen: a route, a card, a blackout, and where it looks."""

from dataclasses import replace

from msgspec import structs

from navigator.campaign.campaign import Edit
from navigator.campaign.fields import Point
from navigator.campaign.records import LogEntry
from navigator.errors import NavigatorError
from navigator.play.frames import Frame, frame_of
from navigator.play.gate import Showing, Shown, for_players
from navigator.play.moments import Moments
from navigator.play.players_camera import PlayersCamera
from navigator.play.runner import TripRunner
from navigator.play.signals import Signal
from navigator.players.advice import expected
from navigator.players.chat import chat_choices, chat_summary
from navigator.travel.passage import Roll

_UNKNOWN = "The players do not know all of this route, so it cannot be shown."


class OnAir:
    def __init__(self, runner: TripRunner) -> None:
        self.runner = runner
        self.plotter = runner.plotter
        self.session = runner.session
        self.changed = Signal()  # the GM has switched something on or off
        self.aired = Signal()  # `frame()` or the players' campaign may have changed, while someone watches
        self.camera = PlayersCamera(self.plotter, self.shown)
        self.moments = Moments()
        self.black = False
        self.card = ""  # the id of the thing that is shown large
        self._watchers: set[object] = set()
        self._offering: object = None  # the destinations whose routes the crew may choose among
        self._news_of = ""  # the ship that the latest thing happened to
        self._last: tuple[object, Shown] | None = None
        self._earlier = set(self.session.campaign.log)  # the ids of the entries from before this sitting
        self.session.opened.connect(self._note_the_sitting)
        self.session.closing.connect(self._draw_the_curtain)
        self.session.edited.connect(self._edited)
        runner.game.flying_on.connect(lambda: setattr(self, "card", ""))
        for signal in (self.session.sheet_changed, self.session.changed, runner.changed, self.changed):
            signal.connect(self._air)
        self.camera.moved.connect(self.aired.emit)

    def watch(self, watcher: object, watching: bool) -> None:
        """Notes that a window or a link has started or stopped showing the game to players."""
        if watching and not self.session.watched:
            self.camera.forget()
            self.moments.forget()
        self._watchers = self._watchers | {watcher} if watching else self._watchers - {watcher}
        self.session.set_watched(bool(self._watchers))
        self._air()

    def frame(self) -> Frame:
        """Their screen as plain values. Its map is `shown().campaign`."""
        if self.black:
            return Frame(black=True)
        return frame_of(self.shown(), self.camera.vantage, self.camera.ping, self.moments.latest)

    @property
    def route_shown(self) -> bool:
        ship = self.session.campaign.ship
        return self.plotter.shown if self.plotter.drafting else bool(ship and ship.trip and ship.course_seen == "shown")

    def shown(self) -> Shown:
        """What their screen holds now."""
        session = self.session
        plotter = self.plotter
        run = self.runner.run
        plot = plotter.plot if plotter.shown else None
        dice = tuple(run.throws) if run else ()
        offered = tuple(plotter.options) if plot and self.offering else ()
        asking = (self.runner.game.steps, run.ask) if run and isinstance(run.ask, Roll) else None
        news_of = self._news_of
        basis = (
            session.campaign.revision,
            plot and (plot.course, plot.option, plotter.departs),
            dice,
            offered,
            self.card,
            asking,
            news_of,
        )
        last = self._last[1] if self._last else None
        if last and self._last and basis == self._last[0]:
            return last
        # The panel stays with its ship while the GM handles another, and a route stays while it is worked out afresh.
        waiting = bool(plot and not plot.option)
        showing = Showing(
            ship=last.ship.id if last and last.ship else "",
            plot=None if waiting else plot,
            dice=dice,
            offered=offered,
            destinations=len(plotter.compared) > 1,
            card=self.card,
            asking=asking,
            news_of=news_of,
        )
        shown = self._through_gate(showing)
        if waiting and plotter.busy and last:
            return replace(shown, heading=last.heading)
        self._last = basis, shown
        return shown

    def show_route(self, shown: bool) -> None:
        session = self.session
        plotter = self.plotter
        ship = self.session.campaign.ship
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
        return self.plotter.shown and self._offering == self._destinations

    @property
    def _destinations(self) -> list[object]:
        """An offer stands while the GM picks among these. Another destination is the GM's own until it is offered."""
        return [course.quarry or course.end for course in self.plotter.compared or [self.plotter.course]]

    def offer_choices(self, offered: bool) -> None:
        self._offering = self._destinations if offered else None
        self.show_route(offered or self.route_shown)

    def toggle_card(self) -> None:
        """Shows a card of the selection, or else of where the ship is. Asking again takes it away."""
        session = self.session
        ship = self.shown().ship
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
        """From that hour, with all that this sitting has revealed and logged; or with None, from the last hand-out."""
        shown = self._through_gate(Showing(hand_out=True))
        if since is None:
            return shown
        found = (id for id in self.session.revealed if getattr(shown.campaign.get(id), "known", "") == "charted")
        return replace(shown, since=since, new=frozenset([*found, *(shown.campaign.log.keys() - self._earlier)]))

    def is_tonights(self, entry: LogEntry) -> bool:
        return entry.id not in self._earlier

    def _note_the_sitting(self) -> None:
        self._earlier = set(self.session.campaign.log)

    def black_out(self, black: bool) -> None:
        self.black = black
        self.changed.emit()

    def follow(self, following: bool) -> None:
        self.camera.following = following
        self.session.said.emit(f"The players' view {'follows yours' if following else 'holds still'}.")
        self.changed.emit()
        if self.session.watched:
            self.camera.follow_gm()

    def ping(self, point: Point) -> None:
        if self.session.watched and not self.black and not self.camera.point_at(point):
            self.session.said.emit("The players are looking at another map.")

    def for_chat(self, entry: str = "") -> str:
        """That entry of the log; else the plotted route as the crew would plan it; else their ship's last entry."""
        plot = None if entry else self.plotter.plot
        compared = tuple(self.plotter.options) if plot and len(self.plotter.compared) > 1 else ()
        shown = self._through_gate(Showing(plot=plot, offered=compared, destinations=True))
        if len(shown.choices) > 1:
            return chat_choices(shown.choices)
        if not (subject := shown.campaign.log.get(entry) if entry else shown.route if plot else shown.entry):
            raise NavigatorError(shown.no_route or "There is nothing here that the players know of.")
        return chat_summary(shown.campaign, subject)

    def _edited(self, edit: Edit) -> None:
        """The headline is the latest thing that happened, so it stays when the GM only takes another ship in hand."""
        if not self.session.watched:
            return
        players = self.session.players()
        active = self.session.campaign.ship
        self.moments.review(players)
        entries = (players.log.get(change.record.id) for change in edit.changes if isinstance(change.record, LogEntry))
        crews = [one.ship for one in entries if one and getattr(players.ships.get(one.ship), "crewed", False)]
        if crews:
            self._news_of = active.id if active and active.id in crews else crews[-1]

    def _air(self) -> None:
        if not self.session.watched:
            return
        shown = self.shown()
        self._news_of = self._news_of or (shown.ship.id if shown.ship else "")
        self.moments.review(shown.campaign)
        self.camera.review()
        self.aired.emit()

    def _through_gate(self, showing: Showing) -> Shown:
        return for_players(self.session.rulebook, self.session.campaign, showing, self.session.players())

    def _draw_the_curtain(self) -> None:
        """The next campaign may be another table's, or a twin of this one whose secrets are not yet marked."""
        self._last = self._offering = None
        self.card = self._news_of = ""
        self.camera.forget()
        self.moments.forget()
        self.black |= self.session.watched
