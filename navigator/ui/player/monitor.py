"""A small live copy of the players' picture, under the GM's list of places."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from navigator.figures import count
from navigator.players.mentions import undecided
from navigator.ui.map.gm_map import GmMap
from navigator.ui.player.broadcast import Broadcast
from navigator.ui.player.mentions import MentionWatch, review_mentions
from navigator.ui.widgets import button, column, label

_WIDTH = 176
_LULL_MS = 200


class Monitor(QFrame):
    def __init__(self, map_view: GmMap, broadcast: Broadcast) -> None:
        super().__init__()
        self._map_view = map_view
        self._broadcast = broadcast
        self.setProperty("role", "card")
        self.setToolTip("What the players see. Click to fold it away.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.picture = label()
        self.state = label("", "small")
        self.kept_back = button(
            "", lambda: review_mentions(self.window(), map_view.session), role="flat", symbol="eye-slash"
        )
        self._watch = MentionWatch(self, map_view.session)
        self.setLayout(column(self.picture, self.state, self.kept_back, spacing=3, margin=4))
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._lull = QTimer(self, singleShot=True, interval=_LULL_MS)
        self._lull.timeout.connect(self.refresh)
        broadcast.changed.connect(lambda: self._lull.start() if broadcast.views or not self.isHidden() else None)
        map_view.session.selection_changed.connect(broadcast.changed.emit)
        self.hide()

    def refresh(self) -> None:
        broadcast = self._broadcast
        self.setVisible(bool(broadcast.views))
        if not broadcast.views or not self._map_view.isVisible():
            return
        view = broadcast.views[0]
        held = broadcast.why_held()
        black = broadcast.on_air.black
        self.state.setText("Blacked out (B)" if black else f"On air, and held: {held}" if held else "● On air")
        waiting = undecided(self._map_view.session.campaign)
        self.kept_back.setText(f"{count(len(waiting), 'text')} kept back…")
        self.kept_back.setVisible(bool(waiting))
        if not self.picture.isHidden():
            ratio = self.devicePixelRatioF()
            small = view.grab().scaledToWidth(round(_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
            small.setDevicePixelRatio(ratio)
            self.picture.setPixmap(small)
        if broadcast.playback.playing or view.fade.isVisible():
            self._lull.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.picture.setVisible(self.picture.isHidden())
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._lull.start()
