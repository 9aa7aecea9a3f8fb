"""One window serves a user: a second start hands its file to the first, and the Finder does the same."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtNetwork import QLocalServer, QLocalSocket
from PySide6.QtWidgets import QApplication

from navigator.document.home import home

_PATIENCE_MS = 3000  # after which the open window counts as hung, and a new one opens
_END, _TAKEN = b"\0", b"!"


class Application(QApplication):
    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def _address() -> str:
    return "starmap-" + hashlib.sha256(os.fsencode(home().absolute())).hexdigest()[:16]


def hand_over(path: Path | None) -> bool:
    """Whether a window that is already open took it. With no path, that window only comes to the front."""
    socket = QLocalSocket()
    socket.connectToServer(_address())
    if not socket.waitForConnected(_PATIENCE_MS):
        return False
    socket.write((os.fsencode(path.absolute()) if path else b"") + _END)
    socket.flush()
    return socket.waitForReadyRead(_PATIENCE_MS)


class Receiver(QLocalServer):
    def __init__(self, parent: QObject, take: Callable[[Path | None], None]) -> None:
        super().__init__(parent)
        self._take = take
        self.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self.newConnection.connect(self._greet)
        self._first = QLocalSocket(self)
        self._first.disconnected.connect(self._take_the_address, Qt.ConnectionType.QueuedConnection)
        self._take_the_address()

    def _take_the_address(self) -> None:
        """A window that was only slow to answer keeps the address, and this one takes it when that closes."""
        self._first.connectToServer(_address())
        if not self._first.waitForConnected(_PATIENCE_MS):
            QLocalServer.removeServer(_address())  # what a crash left behind
            self.listen(_address())

    def _greet(self) -> None:
        socket = self.nextPendingConnection()
        heard = bytearray()

        def read() -> None:
            heard.extend(socket.readAll().data())
            if heard.endswith(_END):
                path = Path(os.fsdecode(bytes(heard[:-1]))) if heard != _END else None
                heard.clear()
                # One that gave up waiting has opened a window of its own.
                if socket.write(_TAKEN) > 0:
                    socket.flush()
                    QTimer.singleShot(0, self, lambda: self._take(path))

        socket.disconnected.connect(socket.deleteLater)
        socket.readyRead.connect(read)
        read()
