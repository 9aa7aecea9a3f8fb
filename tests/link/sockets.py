"""A browser's side of the link without the browser, and a GM's side without the window. All of it is on loopback."""

import http.client
import json
import queue
import socket
import time
from hashlib import sha256
from urllib.parse import urlsplit

import websocket

from navigator.campaign.campaign import Campaign
from navigator.document.document import Document
from navigator.link.host import Host
from tests.play.table import Table

PATIENCE = 60  # seconds; only a test that is failing waits this long


def fetch(url, method="GET"):
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)
    try:
        connection.request(method, parts.path or "/")
        response = connection.getresponse()
        return response.status, response.read(), response.headers
    finally:
        connection.close()


def open_socket(url):
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    plain = socket.create_connection((parts.hostname, parts.port), timeout=PATIENCE)  # so that no proxy is asked
    # Text is checked anyway when it is decoded, and the library's own check takes a second for a large map.
    address = f"ws://{parts.netloc}{parts.path}socket"
    return websocket.create_connection(address, socket=plain, timeout=PATIENCE, skip_utf8_validation=True)


def applied(tables, change):
    """The page's own way of taking a change, on plain dictionaries."""
    if change.get("whole"):
        tables.clear()
    tables["head"] = _merged(tables.get("head", {}), change.get("head", {}))
    for name, keys in change.get("drop", {}).items():
        for key in keys:
            tables[name].pop(key, None)
    for name, records in change.get("put", {}).items():
        table = tables.setdefault(name, {})
        for fields in records:
            table[fields["key"]] = _merged({} if change.get("entire") else table.get(fields["key"], {}), fields)
    return tables


def _merged(old, fields):
    return {name: value for name, value in (old | fields).items() if value is not None}


class Browser:
    """`pump` lets the GM's side work while this waits."""

    def __init__(self, url, who="ann", pump=lambda: None, earlier=None):
        self.socket, self._pump = open_socket(url), pump
        self.socket.settimeout(0.01)
        self.map, self.version = (earlier.map, earlier.version) if earlier else ({}, "")
        self.show, self.board, self.replies, self.pings, self.heard = {}, {}, {}, [], []
        self.me, self.ready, self.closed, self._count = "", False, False, 0
        self.send({"do": "hello", "token": sha256(who.encode()).hexdigest()[:32], "version": self.version})
        self.until(lambda: self.ready or self.closed)

    def send(self, message):
        self.socket.settimeout(PATIENCE)
        self.socket.send(message if isinstance(message, str) else json.dumps(message))
        self.socket.settimeout(0.01)

    def ask(self, do, **fields):
        self._count += 1
        self.send({"do": do, "id": self._count, **fields})
        return self.until(lambda: self.replies.get(self._count))

    def until(self, test):
        deadline = time.monotonic() + PATIENCE
        while not (found := test()):
            assert time.monotonic() < deadline and not self.closed, self.heard[-3:]
            self._pump()
            self._receive()
        return found

    def named(self, name):
        tables = (table for kind, table in self.map.items() if kind != "head")
        return next((one for table in tables for one in table.values() if one.get("name") == name), None)

    def items(self, kind):
        return [item for item in self.board.values() if item["kind"] == kind]

    def close(self):
        self.socket.shutdown()

    def _receive(self):
        try:
            text = self.socket.recv()
        except websocket.WebSocketTimeoutException:
            return
        except (websocket.WebSocketException, OSError):
            text = ""
        if not text:
            self.closed = True
            return
        self.heard.append(text)
        message = json.loads(text)
        if "map" in message:
            applied(self.map, message["map"])
            self.version = message["map"]["version"]
        if "me" in message:
            self.me, self.board = message["me"], {}
        self.show = _merged({} if message.get("afresh") else self.show, message.get("show", {}))
        self.board = _merged(self.board, message.get("board", {}))
        self.pings += [message["ping"]] if "ping" in message else []
        self.ready |= "ready" in message
        if "reply" in message:
            self.replies[message["reply"]["id"]] = message["reply"]


class Game(Table):
    """A game whose link is up."""

    def __init__(self, campaign="wcrpg"):
        """A `Document` is played as it is, so that its edits can be recovered after a crash."""
        super().__init__(Campaign() if isinstance(campaign, Document) else campaign)
        if isinstance(campaign, Document):
            self.session.open(campaign)
        self._posted, self.browsers = queue.SimpleQueue(), []
        self.host = Host(self.on_air, self._posted.put)
        self.host.start(port=0)

    @property
    def url(self):
        return self.host.urls()[-1]

    def pump(self):
        while not self._posted.empty():
            self._posted.get()()

    def join(self, who="ann", earlier=None):
        self.browsers.append(browser := Browser(self.url, who, self.pump, earlier))
        browser.until(lambda: browser.show or browser.closed)
        return browser

    def close(self):
        for browser in self.browsers:
            browser.close()
        self.host.stop()
