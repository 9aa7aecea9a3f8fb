"""Several phones side by side in one browser. Each reaches the link through a relay of its own on loopback, which
gives it storage of its own and can be cut as a network can."""

import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from selenium.common import StaleElementReferenceException

from tests.export.browsers import PATIENCE, SIZES, Reader


class Relay:
    def __init__(self, port):
        self.target, self.cut, self._open = port, False, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def drop(self):
        self.cut = True
        while self._open:
            with suppress(OSError):
                self._open.pop().shutdown(socket.SHUT_RDWR)

    def close(self):
        self.drop()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    if self.cut:
                        raise ConnectionRefusedError
                    far = socket.create_connection(("127.0.0.1", self.target))
                except OSError:
                    near.close()
                    continue
                self._open += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=_carry, args=ends, daemon=True).start()


def _carry(source, sink):
    with source, suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class Phone(Reader):
    def __init__(self, phones, number, relay):
        self._phones, self._number, self.relay = phones, number, relay
        self.width = SIZES["phone"][0]
        self.watch_for_faults()

    @property
    def driver(self):
        driver = self._phones.driver
        if self._phones.current != self._number:
            driver.switch_to.default_content()
            driver.switch_to.frame(self._number)
            self._phones.current = self._number
        return driver

    def watch_for_faults(self):
        self.until(lambda: self.run("return Boolean(globalThis.starmap) && !window.faults"))
        self.run("window.faults = []; addEventListener('error', (event) => faults.push(event.message))")
        self.run("addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)))")

    def until(self, test):
        deadline = time.monotonic() + PATIENCE
        while not (found := test()):
            assert time.monotonic() < deadline, self.run("return [window.faults, document.body.innerText]")
            self._phones.pump()
            time.sleep(0.02)
        return found

    def press(self, words):
        """A change from the GM may fill the panel anew between finding a button and pressing it."""
        while True:
            with suppress(StaleElementReferenceException):
                return super().press(words)

    def give_name(self, name):
        self.press("Crew")
        self.type("#content input", name)
        self.press("That's me")
        self.reads(name, "#content .title")

    def reads(self, words, selector="#content"):
        return self.until(lambda: self.shows(selector) and words in self.text(selector))

    def shows(self, selector):
        return self.run("return document.querySelector(arguments[0])?.getClientRects().length > 0", selector)

    def open_again(self):
        """As when the browser has been killed, and the player taps the link."""
        self._phones.driver.switch_to.default_content()
        self._phones.current = None
        self._phones.driver.execute_script("document.querySelectorAll('iframe')[arguments[0]].src += ''", self._number)
        self.watch_for_faults()


class Phones:
    """`pump` lets the GM's side work while a phone waits."""

    def __init__(self, driver, url, count, pump):
        self.driver, self.pump, self.current = driver, pump, None
        parts = urlsplit(url)
        assert parts.hostname == "127.0.0.1"
        self._relays = [Relay(parts.port) for _ in range(count)]
        width, height = SIZES["phone"]
        frames = (f'<iframe src="http://127.0.0.1:{one.port}{parts.path}"></iframe>' for one in self._relays)
        holder = f"<style>iframe {{ width: {width}px; height: {height}px; border: 0 }}</style>{''.join(frames)}"

        class Holder(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(holder.encode())

            def log_message(self, *_):
                pass

        self._holder = ThreadingHTTPServer(("127.0.0.1", 0), Holder)
        threading.Thread(target=self._holder.serve_forever, args=(0.05,), daemon=True).start()
        driver.get(f"http://127.0.0.1:{self._holder.server_port}/")
        self.all = [Phone(self, number, relay) for number, relay in enumerate(self._relays)]

    def close(self):
        self.driver.get("about:blank")
        self._holder.shutdown()
        self._holder.server_close()
        for relay in self._relays:
            relay.close()
