"""The link's address and QR code, and who can reach it. It stays open beside the game, and closing it stops nothing."""

import io
from collections.abc import Callable

import segno
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLabel, QLineEdit, QWidget

from navigator.errors import NavigatorError
from navigator.link.address import LOOPBACK
from navigator.link.host import Host
from navigator.link.tunnel import cloudflared
from navigator.ui.widgets import ask, button, column, label, row

_CODE_SIDE = 250  # pixels


class SharingDialog(QDialog):
    def __init__(self, parent: QWidget, host: Host) -> None:
        super().__init__(parent)
        self.setWindowTitle("The players' link")
        self._host = host
        self.code = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.code.setFixedSize(_CODE_SIDE, _CODE_SIDE)
        self.code.setAccessibleName("QR code of the link")
        self.urls = QComboBox()
        self.urls.setMinimumWidth(430)
        self.urls.setAccessibleName("The link")
        self.urls.currentTextChanged.connect(self._show_code)
        self.reach = label()
        self.lan = QCheckBox("Let in phones on this network")
        self.lan.clicked.connect(lambda ticked: self._try(lambda: host.set_lan(ticked)))
        self.tunnel = QLineEdit(host.address.tunnel, placeholderText="Paste a tunnel's address")
        self.tunnel.setAccessibleName("A tunnel's address")
        self.tunnel.editingFinished.connect(lambda: self._try(lambda: host.use_tunnel(self.tunnel.text())))
        self.cloudflared = button("", lambda: self._try(host.stop_tunnel if host.tunnel else host.start_tunnel))
        self.tunnel_hint = label(role="muted")
        self.problem = label(role="danger")
        choices = column(
            row(self.urls, button("Copy", self._copy, role="primary")),
            self.reach,
            label("At the table", "heading"),
            self.lan,
            label("Far away", "heading"),
            row(self.tunnel, self.cloudflared),
            self.tunnel_hint,
            self.problem,
            None,
            row(
                button("Replace the key…", self._replace_key),
                button("Stop", host.stop),
                None,
                button("Done", self.hide),
            ),
            spacing=8,
        )
        self.setLayout(row(column(self.code, None), choices, spacing=16, margin=16))
        host.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        host = self._host
        if not host.server:
            return self.hide()
        urls = host.urls()
        if urls != [self.urls.itemText(index) for index in range(self.urls.count())]:
            self.urls.clear()
            self.urls.addItems(urls)
        self.lan.setChecked(host.address.lan)
        self.cloudflared.setVisible(bool(cloudflared()))
        self.cloudflared.setText("Stop cloudflared" if host.tunnel else "Start cloudflared")
        self.tunnel.setEnabled(not host.tunnel)
        if host.tunnel:
            hint = "Its address is new each time." if host.tunnel_origin else "Waiting for cloudflared's address…"
        else:
            hint = f"Point the tunnel at http://{LOOPBACK}:{host.server.port}."
            hint += "" if cloudflared() else " With cloudflared installed, one click here starts one."
        self.tunnel_hint.setText(hint)

    def _show_code(self, url: str) -> None:
        """A phone could not open an address that is only this machine's, so that one has no code."""
        private = url.startswith(f"http://{LOOPBACK}:")
        if private or not url:
            self.code.setText("The QR code appears here\nonce others can reach the link.")
            self.reach.setText("Only this computer can open this address. Choose below how the players will reach it.")
            return
        self.reach.setText("Whoever has this address sees what the players know. Its key lasts from week to week.")
        code = segno.make(url, error="m", micro=False)
        ratio = self.devicePixelRatioF()
        picture = io.BytesIO()
        code.save(picture, kind="png", scale=max(int(_CODE_SIDE * ratio / code.symbol_size()[0]), 1))
        pixmap = QPixmap()
        pixmap.loadFromData(picture.getvalue())
        pixmap.setDevicePixelRatio(ratio)
        self.code.setPixmap(pixmap)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.urls.currentText())
        self.reach.setText("Copied. Send it only to your players.")

    def _replace_key(self) -> None:
        question = "The old address will stop working, and every player will need the new one. What they left is kept."
        if ask(self, question, "Replace the key", "Cancel") != "Cancel":
            self._try(self._host.replace_key)

    def _try(self, act: Callable[[], object]) -> None:
        self.problem.clear()
        try:
            act()
        except NavigatorError as error:
            if self._host.server:
                self.problem.setText(str(error))
            else:
                ask(self.parentWidget(), str(error), "OK")
