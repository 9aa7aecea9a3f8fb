"""A webhook on loopback that answers as Discord does, or as badly as its script says."""

import email
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

TOKEN = "s3cret-T0ken_x"
_ANSWERS = {
    "accept": (200, {"id": "1"}),
    "gone": (404, {"message": "Unknown Webhook"}),
    "refuse": (400, {"message": "Invalid Form Body"}),
    "limit": (429, {"retry_after": 0.02}),
    "long limit": (429, {"retry_after": 600}),
    "redirect": (307, {}),
    "fault": (502, {}),
}


class Posted(NamedTuple):
    payload: dict
    files: dict
    query: str


class StandIn(ThreadingHTTPServer):
    """It posts the message even when it then hangs, drops the line or reports a fault, which is the worst case."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{TOKEN}"
        self.script = []
        self.posted = []
        self.requests = 0
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def texts(self):
        return [one.payload["content"] for one in self.posted]

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = email.message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        first, *files = form.get_payload()
        payload = json.loads(first.get_payload(decode=True))
        step = server.script.pop(0) if server.script else "accept"
        step = "refuse" if len(payload["content"]) > 2000 else step
        if step in ("accept", "hang", "drop", "fault"):
            attached = {one.get_filename(): one.get_payload(decode=True) for one in files}
            server.posted.append(Posted(payload, attached, self.path.partition("?")[2]))
        server.requests += 1
        if step == "hang":
            server.closing.wait(20)
        elif step != "drop":
            self._answer(*_ANSWERS[step])

    def _answer(self, status, said):
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(body := json.dumps(said).encode())))
            self.send_header("Location", self.server.address)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
