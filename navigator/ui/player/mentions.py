"""Asking the GM about text for the players that names something hidden."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from navigator.figures import count
from navigator.play.session import Session
from navigator.players.mentions import Mention, deciding, mentions, undecided
from navigator.ui.widgets import boxed, button, column, label, literal, row, scrolling

TITLE = "Text that names a secret"
_MOST_LISTED = 200
_HELP = (
    "These texts are for the players, and name something that they have not charted. Tick those that you mean them to "
    "read, such as a rumour. The others are kept back, a paragraph at a time, until the thing is charted."
)


class MentionsDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, listed: Sequence[Mention]) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self._session = session
        self._listed = listed
        self.ticks: list[QCheckBox] = []
        cards = []
        for mention in listed[:_MOST_LISTED]:
            tick = QCheckBox(literal(f"{mention.where[:70]} names {mention.secret[:50]}"))
            tick.setChecked(bool(mention.meant))
            self.ticks.append(tick)
            cards.append(boxed(column(tick, label(f"“{mention.quote}”", "muted"), spacing=2, margin=8), "card"))
        unlisted = len(listed) - len(self.ticks)
        more = [label(f"… and {unlisted:,} more, which are listed once these are settled.")] if unlisted else []
        done = button("Keep back the unticked", self._save_ticks, role="primary")
        done.setDefault(True)
        buttons = row(button("Let them read all", self._let_all), None, button("Cancel", self.reject), done)
        texts = scrolling(boxed(column(*cards, *more, None)))
        self.setLayout(column(label(_HELP), texts, buttons, spacing=10, margin=14))
        self.resize(620, min(190 + 70 * len(cards), 560))

    def _save_ticks(self) -> None:
        self._save([(mention, tick.isChecked()) for mention, tick in zip(self._listed, self.ticks, strict=False)])

    def _let_all(self) -> None:
        self._save([(mention, True) for mention in self._listed])

    def _save(self, choices: list[tuple[Mention, bool]]) -> None:
        self._session.record(deciding(self._session.campaign, choices))
        self.accept()


def settle_mentions(parent: QWidget, session: Session) -> bool:
    """Call this before anything is made for the players. False if the GM cancels, such as to change the text."""
    while waiting := undecided(session.campaign):
        if not _asked(parent, session, waiting):
            return False
    return True


def review_mentions(parent: QWidget, session: Session) -> None:
    """Lists the settled ones too, so that the GM can think again."""
    if found := mentions(session.campaign):
        _asked(parent, session, sorted(found, key=lambda one: one.meant is not None))
    else:
        session.said.emit("Nothing that the players read names a secret.")


def _asked(parent: QWidget, session: Session, listed: Sequence[Mention]) -> bool:
    dialog = MentionsDialog(parent, session, listed)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


class MentionWatch(QObject):
    """While players watch, says when a text is newly kept back from them. It never interrupts the game."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._said: set[str] = set()
        session.changed.connect(self._look)
        session.hiding_changed.connect(self._look)

    def _look(self) -> None:
        waiting = undecided(self._session.campaign) if self._session.watched else []
        new = [one for one in waiting if one.key not in self._said]
        self._said = {one.key for one in waiting}
        if new:
            what = (
                f"{new[0].where} names {new[0].secret}" if len(new) == 1 else f"{count(len(new), 'text')} name secrets"
            )
            self._session.said.emit(f"{what}. The players cannot read that until you choose: Players › {TITLE}.")
