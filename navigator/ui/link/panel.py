"""Who is at the link, and what they have asked for and shared. The players' text is always shown as plain."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget, QWidget

from navigator.campaign.fields import FAR
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Pin, new_id
from navigator.campaign.space.whereabouts import is_placed, title_of
from navigator.errors import NavigatorError
from navigator.figures import count, dotted, shortened
from navigator.link.board import Player
from navigator.link.host import Host
from navigator.link.offers import Offer, not_yet_seen, offers
from navigator.link.stops import crews_ship
from navigator.play.on_air import OnAir
from navigator.play.proposals import plot_proposal
from navigator.players.handouts import record_handout
from navigator.ui.widgets import ask, boxed, button, clear, column, label, literal, row, scrolling, tip

_MOST_LISTED = 30
_EXCERPT = 160  # letters
_SETTLING_MS = 200  # so that a player who is typing does not keep the GM's window busy
_LOOK_MS = 3000  # between looks at what `navigator serve` has stored
_NOUNS = {"claim": "request", "ship": "request", "trip": "proposed trip", "note": "shared note"}


class LinkPanel(QWidget):
    """Its tab is there only while the link is up or holds something for the GM."""

    def __init__(self, host: Host, on_air: OnAir, tabs: QTabWidget, share: Callable[[], None]) -> None:
        super().__init__()
        self._host = host
        self._on_air = on_air
        self._session = on_air.session
        self._tabs = tabs
        self._share = share
        self.offers: list[Offer] = []
        self._shown: object = None
        self._bound_since: dict[str, float] = {}  # for each proposal, when its ship was last seen short of its end
        self._cards = column(margin=6)
        self.setLayout(column(scrolling(boxed(column(self._cards, None)))))
        tabs.setTabVisible(tabs.addTab(self, "Link"), False)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self.refresh)
        looking = QTimer(self, interval=_LOOK_MS)
        looking.timeout.connect(self._look)
        looking.start()
        host.changed.connect(self._refresh_soon)
        self._session.edited.connect(self._edited)
        self.refresh()

    def refresh(self) -> None:
        host = self._host
        if not host.is_current:
            return
        before = self.offers
        found = offers(host.board, self._on_air.shown().campaign) if host.board.items else []
        self.offers = [one for one in found if not self._clear_if_flown(one)]
        people = [one for one in host.board.all(Player).values() if one.name]
        state = self.offers, people, host.present, bool(host.server)
        if state == self._shown:
            return
        self._shown = state
        self._fill(people)
        wanted = bool(host.server or self.offers)
        self._tabs.setTabVisible(self._tabs.indexOf(self), wanted)
        self._tabs.setUsesScrollButtons(not wanted)  # the pane then widens to hold all its tabs
        if self.offers != before:
            known = {(one.kind, one.name) for one in before}
            self._announce(
                [one for one in not_yet_seen(host.campaign_id, self.offers) if (one.kind, one.name) not in known]
            )

    def _clear_if_flown(self, offer: Offer) -> bool:
        """A proposal is done with once the players see its ship come to its end."""
        if not offer.journey or self._on_air.black:
            return False
        players = self._on_air.shown().campaign
        ship = players.ships[offer.journey.ship]
        if ship.status != "ready" or not _is_at(ship.location, offer.journey.course.end):
            self._bound_since[offer.name] = players.settings.clock
        elif self._bound_since.pop(offer.name, FAR) < players.settings.clock:
            with suppress(NavigatorError):
                self._host.board.dismiss(offer.name)
                return True
        return False

    def _edited(self) -> None:
        if self._host.board.items:
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        if not self._settling.isActive():
            self._settling.start()

    def _look(self) -> None:
        with suppress(NavigatorError):
            self._host.board.catch_up()

    def _announce(self, new: list[Offer]) -> None:
        """It comes to the front for what needs an answer, and for all that was left while the GM was away."""
        if not new:
            return
        if len(new) == 1 and self._host.server:
            self._session.said.emit(f"{'Proposed: ' if new[0].journey else ''}{new[0].title[:_EXCERPT]}. See Link.")
        else:
            counts = Counter(_NOUNS[one.kind] for one in new)
            self._session.said.emit(
                f"The players left {', '.join(count(n, noun) for noun, n in counts.items())}. See Link."
            )
        typing = self._tabs.isAncestorOf(self.window().focusWidget() or self)
        if not typing and (not self._host.server or any(one.kind != "note" for one in new)):
            self._tabs.setCurrentWidget(self)

    def _fill(self, people: list[Player]) -> None:
        host = self._host
        clear(self._cards)
        self._cards.addWidget(button("The address…" if host.server else "Share the link", self._share))
        for offer in self.offers[:_MOST_LISTED]:
            self._cards.addWidget(self._card(offer))
        if len(self.offers) > _MOST_LISTED:
            self._cards.addWidget(
                label(f"And {len(self.offers) - _MOST_LISTED:,} more, which the page lists.", "muted")
            )
        if people:
            self._cards.addWidget(label("Players", "heading"))
        for player in people:
            self._cards.addWidget(self._player_button(player))
        if unnamed := len(set(host.present) - {one.by for one in people}):
            self._cards.addWidget(label(f"{count(unnamed, 'browser')} with no name yet", "muted"))
        elif host.server and not host.present:
            self._cards.addWidget(label("Nobody has it open.", "muted"))
        hint = "The page marks what has changed since the last hand-out. This counts as one."
        self._cards.addWidget(button("Mark nothing as new", self._count_as_handed_out, role="flat", hint=hint))

    def _card(self, offer: Offer) -> QWidget:
        board = self._host.board
        name = offer.name
        acts: dict[str, Callable[[], object]]
        if offer.kind == "claim":
            acts = {"It is": partial(board.recognise, name), "No": partial(board.refuse, name)}
        elif offer.kind == "ship":
            acts = {"Agree": partial(board.grant, name), "No": partial(board.refuse, name)}
        elif offer.journey:
            acts = {
                "Plot it": partial(plot_proposal, self._on_air.plotter, offer.journey),
                "Clear": partial(board.dismiss, name),
            }
        else:
            acts = {"Show": partial(self._session.focus, offer.location)} if offer.location else {}
            acts |= {"Keep": partial(self._keep, offer)} if offer.location else {}
            acts |= {"Clear": partial(board.dismiss, name)}
        buttons = [
            button(text, partial(self._try, act), role="flat" if at or offer.kind == "note" else "primary")
            for at, (text, act) in enumerate(acts.items())
        ]
        detail = label(shortened(offer.detail, _EXCERPT), "muted")
        detail.setToolTip(tip(offer.detail[:2000]) if len(offer.detail) > _EXCERPT else "")
        title = label(" ".join(offer.title[:_EXCERPT].split()))
        parts = [title, detail] if offer.detail else [title]
        return boxed(column(*parts, row(*buttons, None, spacing=0), spacing=3, margin=6), "card")

    def _player_button(self, player: Player) -> QPushButton:
        ship = ""
        with suppress(NavigatorError):
            ship = title_of(crews_ship(self._on_air.shown().campaign, player.ship))
        words = dotted(player.name, ship, "" if player.by in self._host.present else "away")
        made = button(words, role="flat", hint=words)
        made.setStyleSheet("text-align: left")
        menu = QMenu(made)
        if ship:
            menu.addAction(
                literal(f"Take {ship} back"), partial(self._try, partial(self._host.board.unseat, player.by))
            )
        menu.addAction("Remove this player…", partial(self._remove, player))
        made.setMenu(menu)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return made

    def _keep(self, offer: Offer) -> None:
        assert offer.location
        pin = Pin(id=new_id(), name=offer.title[:500], notes=offer.detail, location=offer.location)
        if self._session.put("Keep a player's note", pin):
            self._session.said.emit("It is now one of your own pins.")

    def _remove(self, player: Player) -> None:
        question = f"Remove {player.name}, with their proposals and notes? To keep them out, also replace the key."
        if ask(self, question, "Remove", "Cancel") == "Remove":
            self._try(partial(self._host.board.remove, player.by))

    def _count_as_handed_out(self) -> None:
        self._session.record(record_handout(self._session.campaign))

    def _try(self, act: Callable[[], object]) -> None:
        with self._session.saying_refusals():
            act()
        self.refresh()


def _is_at(here: Location, end: Location) -> bool:
    """Anywhere in a system will do for a trip that names no place there."""
    if is_placed(end) or not end.system:
        return here == end or bool(end.place and here.place == end.place)
    return here.system == end.system
