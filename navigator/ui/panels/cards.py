"""What has just happened: the last roll, an encounter waiting for the GM, and what the crew may have found."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from navigator.campaign.calendar import date_of
from navigator.campaign.campaign import Edit
from navigator.campaign.records import Known, Thing
from navigator.campaign.trips import Line
from navigator.campaign.whereabouts import title_of
from navigator.figures import duration, number
from navigator.travel import encounters, logbook, reveals
from navigator.ui.forms.editors import Tick
from navigator.ui.forms.naming import caption
from navigator.ui.helm import Helm
from navigator.ui.panels.dice import DiceTray
from navigator.ui.panels.parts import Lines
from navigator.ui.session import Session
from navigator.ui.widgets import button, clear, column, label, literal, row, set_role, tip

_MOST_REVEALS = 30


def let_go(part: QWidget) -> None:
    """Before a part hides. Qt would pass its focus on to a text box, which would swallow the GM's next key."""
    if (focused := part.window().focusWidget()) and part.isAncestorOf(focused):
        part.window().setFocus()


class ResultCard(QFrame):
    def __init__(self, helm: Helm) -> None:
        super().__init__()
        self.helm = helm
        self.setProperty("role", "card")
        self.outcome, self._route, self.tray, self.lines = (
            label("", "title"),
            label("", "muted"),
            DiceTray(),
            Lines(reasons=False),
        )
        self.setLayout(column(self.outcome, self._route, self.tray, self.lines, spacing=3, margin=10))
        self.outcome.setStyleSheet("font-size: 15px; font-weight: 600;")
        helm.changed.connect(self.refresh)

    def refresh(self) -> None:
        helm, last = self.helm, self.helm.last
        entry = helm.session.campaign.log.get(last.entry) if last else None
        ship = helm.session.campaign.ship
        # A new plot takes its place, unless that is the one offered to a ship in trouble.
        moved_on = helm.plotter.drafting and ship and ship.status in ("ready", "under-way")
        self.setVisible(bool(entry) and not (helm.plotter.action or helm.run or moved_on))
        if not (last and entry):
            return
        account = entry.account
        outcome, comma, ending = account.outcome.lower().partition(", ")
        self.outcome.setText(f"{account.title}: {outcome}{f' on {account.roll}' * bool(account.roll)}{comma}{ending}")
        set_role(self.outcome, account.tone)
        fuel = f"{number(account.fuel, 1)} fuel" if account.fuel > 0 else ""
        ends = " → ".join(filter(None, [account.origin, account.destination]))
        self._route.setText(" · ".join(filter(None, [ends, duration(account.hours) * bool(account.hours), fuel])))
        self.tray.show_faces([face for ask, throw in last.throws if ask.outcomes for face in throw.faces])
        doubts = [Line(throw.warning, tone="warning") for _, throw in last.throws if throw.warning]
        events = account.lines[last.lines.stop :]
        # The log has every system passed and every turn ended. Here there is room for trouble, and for the latest.
        notable = [line for line in events[:-1] if line.tone != "plain"][-3:]
        self.lines.show_lines([*doubts, *account.lines[last.lines][-6:], *notable, *events[-1:]])


class EncounterCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setProperty("role", "private")
        self._heading, self.group, self._notes = label("", "secret"), label("", "title"), label("", "muted")
        self.use = button("Use", partial(self._answer, "use"), role="primary")
        self.reroll = button("Reroll", partial(self._answer, "reroll"))
        self.dismiss = button("Dismiss", partial(self._answer, "dismiss"))
        self.dismiss_all = button("All", partial(self._answer, "all"), role="flat", hint="Dismiss them all")
        answers = row(self.use, self.reroll, self.dismiss, self.dismiss_all)
        self.setLayout(column(self._heading, self.group, self._notes, answers, spacing=4, margin=10))
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        campaign = self.session.campaign
        waiting = encounters.waiting(campaign)
        self.setVisible(bool(waiting))
        if not waiting:
            return
        met, ship = waiting[0], campaign.ships.get(waiting[0].ship)
        more = f" (1 of {len(waiting)})" if len(waiting) > 1 else ""
        self._heading.setText(f"{'Random' if met.random else 'Planned'} encounter{more} · GM only")
        # A trip flown at once leaves its encounters behind it.
        earlier = met.random and met.hour is not None and campaign.settings.clock - met.hour > 1 / 60
        when = f"Met at {date_of(campaign.settings, met.hour or 0)}." * earlier
        names = ": ".join(filter(None, [met.name, encounters.group_text(campaign, met)]))
        self.group.setText(names or "The roster has no craft. Add some on the Campaign tab.")
        si = sum(campaign.roster[id].si for id in met.group)
        strength = f"SI {si:,} against {title_of(ship)}'s {ship.si:,}." if ship and si else ""
        self._notes.setText(" ".join(filter(None, [when, strength, met.notes])))
        self.use.setToolTip(tip(f"The players will read: {encounters.summary(campaign, met, public=True)}"))
        self.reroll.setVisible(bool(campaign.roster))
        self._notes.setVisible(bool(self._notes.text()))
        self.dismiss_all.setVisible(len(waiting) > 1)

    def _answer(self, answer: str) -> None:
        campaign = self.session.campaign
        waiting = encounters.waiting(campaign)
        edits: dict[str, Callable[[], Edit]] = {
            "use": lambda: encounters.used(campaign, waiting[0]),
            "reroll": lambda: encounters.rerolled(campaign, waiting[0], self.session.random),
            "dismiss": lambda: encounters.dismissed(campaign, waiting[:1]),
            "all": lambda: encounters.dismissed(campaign, waiting, "Dismiss encounters"),
        }
        if answer != "reroll":
            let_go(self)
        self.session.apply(edits[answer]())


class RevealCard(QFrame):
    def __init__(self, helm: Helm) -> None:
        super().__init__()
        self.session = helm.session
        self.setProperty("role", "private")
        self.ticks: dict[str, Tick] = {}
        self._where: object = None
        self._declined: set[str] = set()
        self._list = column(spacing=2)
        self.chart = button("Chart", partial(self._reveal, "charted"), role="primary", hint="Show it with its name")
        self.detect = button("Detect", partial(self._reveal, "detected"), hint="Show it as an unnamed contact")
        answers = row(self.chart, self.detect, button("Not now", self._decline))
        self.setLayout(column(label("Reveal to the players? · GM only", "secret"), self._list, answers, margin=10))
        helm.arrived.connect(self._offer)
        self.session.changed.connect(self._still_there)
        self.hide()

    def _offer(self, met: Iterable[str], entered: bool) -> None:
        campaign, ship = self.session.campaign, self.session.campaign.ship
        found = reveals.on_arrival(campaign, ship, met) if ship and logbook.is_theirs(campaign, ship) else []
        # All that a system hides is offered once, on entering it; after that only what the ship came upon.
        if entered and ship and (ship.location.system or not ship.trip):
            self._declined.clear()
        else:
            here = ship.location.place if ship else ""
            found = [(one, plain) for one, plain in found if plain and (one.id not in self._declined or one.id == here)]
        clear(self._list)
        self.ticks, self._where = {}, ship and ship.location
        for thing, plain in found[:_MOST_REVEALS]:
            tick = self.ticks[thing.id] = Tick(literal(caption(campaign, thing)))
            tick.put(plain)
            tick.changed.connect(self._ticked)
            self._list.addWidget(tick)
        self._ticked()
        self.setVisible(bool(found))

    def _ticked(self) -> None:
        for answer in (self.chart, self.detect):
            answer.setEnabled(any(tick.get() for tick in self.ticks.values()))

    def _decline(self) -> None:
        self._declined |= {id for id, tick in self.ticks.items() if tick.get()}
        let_go(self)
        self.hide()

    def _still_there(self) -> None:
        ship = self.session.campaign.ship
        if not ship or ship.location != self._where:
            let_go(self)
            self.hide()

    def _reveal(self, known: Known) -> None:
        campaign = self.session.campaign
        ticked = (campaign.get(id) for id, tick in self.ticks.items() if tick.get())
        if things := [thing for thing in ticked if isinstance(thing, Thing)]:
            self.session.apply(reveals.revealing(campaign, things, known))
        self._decline()
