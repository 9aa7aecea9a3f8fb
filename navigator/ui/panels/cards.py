"""What has just happened: the last roll, an encounter waiting for the GM, and what the crew may have found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy

from navigator.campaign.campaign import Edit
from navigator.campaign.fleet import is_friend, wing_name
from navigator.campaign.records import Encounter, Known, Ship
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Account, Line
from navigator.figures import dotted, duration, from_to, number, spaced
from navigator.play import discoveries, fights
from navigator.play.fleet import Act, Fleet, opens_a_sheet
from navigator.play.last_roll import faces_of, last_roll
from navigator.play.runner import TripRunner
from navigator.play.session import Session
from navigator.travel.fly import encounters
from navigator.travel.fly.fleet.contacts import card_text
from navigator.travel.fly.fleet.paths import distance_between, distance_text
from navigator.travel.words.entries import account_of
from navigator.ui.forms.editors import Tick
from navigator.ui.forms.naming import caption
from navigator.ui.panels.act_buttons import ActButtons
from navigator.ui.panels.dice import DiceTray
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import (
    boxed,
    button,
    clear,
    column,
    label,
    literal,
    release_focus,
    row,
    set_role,
    show_text,
    tip,
)


class ResultCard(QFrame):
    def __init__(self, runner: TripRunner) -> None:
        super().__init__()
        self.runner = runner
        self.setProperty("role", "card")
        self.outcome = label("", "title")
        self.check = label()
        self._route = label("", "muted")
        self.tray = DiceTray()
        self.lines = Lines(reasons=False)
        self.setLayout(column(self.outcome, self.check, self._route, self.tray, self.lines, spacing=3, margin=10))
        self.outcome.setStyleSheet("font-size: 15px; font-weight: 600;")
        runner.changed.connect(self.refresh)

    def refresh(self) -> None:
        runner = self.runner
        campaign = self.runner.session.campaign
        ship = campaign.ship
        last = last_roll(campaign, ship)
        entry = campaign.log[last.entry] if last else None
        # A new plot takes its place, unless that is the one offered to a ship in trouble.
        moved_on = runner.plotter.drafting and ship and ship.status in ("ready", "under-way")
        self.setVisible(bool(entry) and not (runner.plotter.action or runner.run or moved_on))
        if not (last and entry):
            return
        account = last.summary or account_of(campaign, entry)
        self.outcome.setText(account.outcome)
        set_role(self.outcome, account.tone)
        show_text(self.check, _check(account))
        fuel = f"{number(account.fuel, 1)} fuel" if account.fuel > 0 else ""
        ends = from_to(account.origin, account.destination)
        hours = duration(account.hours) if account.hours else ""
        self._route.setText(dotted(account.title, ends, hours, fuel))
        # When each ship rolls, the words above say whose each roll was, which a row of bare dice could not.
        self.tray.show_faces(() if last.summary or account.each_rolled else faces_of(last))
        if last.summary:
            self.lines.show_lines(account.lines)
            return
        doubts = [Line(warning, tone="warning") for warning in last.warnings]
        results = account.lines[last.first_line : last.last_line]
        events = account.lines[last.last_line :]
        # The log has every system passed and every turn ended. Here there is room for trouble, and for the latest.
        notable = [line for line in events[:-1] if line.tone != "plain"][-3:]
        self.lines.show_lines([*doubts, *results[-6:], *notable, *events[-1:]])


def _check(account: Account) -> str:
    if account.check and account.roll:
        return f"{account.check} (rolled {account.roll})"
    return account.check or (f"Rolled {account.roll}" if account.roll else "")


class EncounterCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setProperty("role", "private")
        self._heading = label("", "secret")
        self.group = label("", "title")
        self._notes = label("", "muted")
        self.use = button("Use", partial(self._answer, "use"), role="primary")
        self.reroll = button("Reroll", partial(self._answer, "reroll"))
        self.dismiss = button("Dismiss", partial(self._answer, "dismiss"))
        self.dismiss_all = button("Dismiss all", partial(self._answer, "all"), role="flat")
        answers = row(self.use, self.reroll, self.dismiss, self.dismiss_all)
        self.own = boxed(column(self._heading, self.group, self._notes, answers, spacing=4))
        self.elsewhere = button("", self._go_to_other, role="flat", symbol="sword")
        self.elsewhere.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.own, self.elsewhere, spacing=4, margin=10))
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        campaign = self.session.campaign
        waiting, others = self._waiting()
        self.setVisible(bool(waiting or others))
        self.own.setVisible(bool(waiting))
        self.elsewhere.setVisible(bool(others))
        if others:
            self.elsewhere.setText(literal(f"An encounter waits for {title_of(campaign.ships[others[0].ship])}"))
        if not waiting:
            return
        met = waiting[0]
        ship = campaign.ships.get(waiting[0].ship)
        more = f" (1 of {len(waiting)})" if len(waiting) > 1 else ""
        self._heading.setText(f"{'Random' if met.random else 'Planned'} encounter{more} · GM only")
        # A trip flown at once leaves its encounters behind it.
        earlier = met.random and met.hour is not None and campaign.settings.clock - met.hour > 1 / 60
        when = f"Met at {date_of(campaign.settings, met.hour or 0)}." if earlier else ""
        names = ": ".join(filter(None, [met.name, encounters.group_text(campaign, met)]))
        self.group.setText(names or "The library has no craft to meet. Add some on the Campaign tab.")
        si = sum(campaign.roster[id].si for id in met.group)
        strength = (
            f"SI {si:,} against the {encounters.wing_si(campaign, ship):,} of {wing_name(campaign, ship)}."
            if ship and si
            else ""
        )
        show_text(self._notes, spaced(when, strength, met.notes))
        self.use.setToolTip(tip(f"The players will read: {encounters.summary(campaign, met, public=True)}"))
        self.reroll.setVisible(any(craft.roams for craft in campaign.roster.values()))
        self.dismiss_all.setVisible(len(waiting) > 1)

    def _waiting(self) -> tuple[list[Encounter], list[Encounter]]:
        """The active ship's, and the others'."""
        ship = self.session.campaign.ship
        waiting = [one for one in encounters.waiting(self.session.campaign) if not one.other]
        own = [one for one in waiting if not ship or one.ship in ("", ship.id)]
        return own, [one for one in waiting if one not in own]

    def _go_to_other(self) -> None:
        release_focus(self)
        self.session.activate(self._waiting()[1][0].ship)

    def _answer(self, answer: str) -> None:
        campaign = self.session.campaign
        waiting = self._waiting()[0]
        edits: dict[str, Callable[[], Edit]] = {
            "use": lambda: fights.opened(campaign, waiting[0]),
            "reroll": lambda: encounters.rerolled(campaign, waiting[0], self.session.random),
            "dismiss": lambda: encounters.dismissed(campaign, waiting[:1]),
            "all": lambda: encounters.dismissed(campaign, waiting, "Dismiss encounters"),
        }
        if answer != "reroll":
            release_focus(self)
        self.session.record(edits[answer]())


class ContactCard(QFrame):
    """Two ships have come within range of each other, or met."""

    def __init__(self, fleet: Fleet) -> None:
        super().__init__()
        self.fleet = fleet
        self.session = fleet.session
        self.setProperty("role", "private")
        self._heading = label("", "secret")
        self.title = label("", "title")
        self._notes = label("", "muted")
        self.chart = button("Chart", partial(self._answer, "charted"), role="primary", hint="Show it with its name")
        self.detect = button("Detect", partial(self._answer, "detected"), hint="Show it as an unnamed contact")
        self.dismiss = button("Say nothing", partial(self._answer, None))
        self.acts = ActButtons()
        answers = row(self.chart, self.detect, self.dismiss)
        self.setLayout(column(self._heading, self.title, self._notes, self.acts, answers, spacing=4, margin=10))
        self.session.changed.connect(self.refresh)

    def refresh(self) -> None:
        campaign = self.session.campaign
        waiting = self._waiting()
        self.setVisible(bool(waiting))
        if not waiting:
            return
        met = waiting[0]
        other = campaign.ships[waiting[0].other]
        ours = campaign.ships.get(met.ship)
        self._heading.setText(f"Contact{f' (1 of {len(waiting)})' if waiting[1:] else ''} · GM only")
        self.title.setText(card_text(campaign, met))
        far = distance_text(*distance_between(campaign, ours.location, other.location)) if ours else ""
        where = f"At {name_of(campaign, other.location)}" + (
            f", {far} away." if met.contact != "meets" and far else "."
        )
        unaware = "The crew has seen nothing." if met.contact == "is-seen" else ""
        self._notes.setText(spaced(where, unaware, other.notes))
        known = other.known == "charted"
        self.chart.setText(("Open its sheet" if opens_a_sheet(campaign, met) else "Log it") if known else "Chart")
        self.chart.setVisible(not (known and ours and ours.home == other.id))
        self.detect.setVisible(not known)
        self.dismiss.setText("Dismiss" if known else "Say nothing")
        self.acts.show_acts(self._acts(ours, other, met) if ours else [])

    def _acts(self, ours: Ship, other: Ship, met: Encounter) -> list[Act]:
        course = ours.trip and ours.trip.course
        acts = list(self.fleet.acts(ours, other))
        if ours.home == other.id and other.berths:
            return acts[:1]  # A wing that has come home wants only to dock.
        if not acts and met.contact == "sees":
            # A course to a ship out of sight was aimed at where it was last seen, and it may have moved since.
            afresh = course and course.quarry == other.id
            text = f"Aim afresh at {title_of(other)}" if afresh else f"Intercept {title_of(other)}"
            acts.append(Act(text, partial(self._chase, ours, other), "crosshair"))
        if not (opens_a_sheet(self.session.campaign, met) or is_friend(self.session.campaign, other)):
            acts.append(Act("Fight it out", partial(self._notice, fight=True), "sword"))
        return acts

    def _chase(self, ours: Ship, other: Ship) -> None:
        self._notice()
        self.session.activate(ours.id)
        self.fleet.plotter.chase(self.session.campaign.ships[other.id])

    def _notice(self, *, fight: bool = False) -> None:
        release_focus(self)
        self.fleet.notice(self._waiting()[0], fight=fight)

    def _waiting(self) -> list[Encounter]:
        return [one for one in encounters.waiting(self.session.campaign) if one.other]

    def _answer(self, known: Known | None) -> None:
        release_focus(self)
        self.fleet.answer(self._waiting()[0], known)


class RevealCard(QFrame):
    def __init__(self, runner: TripRunner) -> None:
        super().__init__()
        self.session = runner.session
        self.plotter = runner.plotter
        self.setProperty("role", "private")
        self.ticks: dict[str, Tick] = {}
        self._offered: object = None
        self._list = column(spacing=2)
        self.chart = button("Chart", partial(self._answer, "charted"), role="primary", hint="Show it with its name")
        self.detect = button("Detect", partial(self._answer, "detected"), hint="Show it as an unnamed contact")
        answers = row(self.chart, self.detect, button("Not now", partial(self._answer, None)))
        self.setLayout(column(label("Reveal to the players? · GM only", "secret"), self._list, answers, margin=10))
        self.session.changed.connect(self.refresh)
        self.plotter.changed.connect(self.refresh)

    def refresh(self) -> None:
        campaign = self.session.campaign
        ship = self.session.campaign.ship
        moved_on = self.plotter.action or (self.plotter.drafting and not (ship and ship.interrupted))
        found = [] if moved_on else discoveries.on_offer(campaign, ship)
        if found == self._offered:
            return
        self._offered = found
        self.ticks = {}
        release_focus(self)
        clear(self._list)
        for thing, plain in found:
            tick = self.ticks[thing.id] = Tick(literal(caption(campaign, thing)))
            tick.put(plain)
            tick.changed.connect(self._ticked)
            self._list.addWidget(tick)
        self._ticked()
        self.setVisible(bool(found))

    def _ticked(self) -> None:
        for answer in (self.chart, self.detect):
            answer.setEnabled(any(tick.get() for tick in self.ticks.values()))

    def _answer(self, known: Known | None) -> None:
        campaign = self.session.campaign
        ticked = [id for id, tick in self.ticks.items() if tick.get()]
        if campaign.ship:
            self.session.apply(discoveries.answered(campaign, campaign.ship, ticked, known))
