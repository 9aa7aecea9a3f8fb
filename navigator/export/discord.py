"""Posting to a Discord channel through its webhook. A message is never sent again unless the GM says so."""

import asyncio
import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import msgspec

from navigator.document.home import home
from navigator.errors import NavigatorError
from navigator.files.saving import explained, stored, write_atomically
from navigator.progress import Progress, unwatched

LARGEST_FILE = 10 * 2**20
PATIENCE = 60.0  # seconds for one message, with its file
_LONGEST_PAUSE = 30.0  # seconds that are waited when Discord asks for a pause
_MOST_TRIES = 5
_MOST_REMEMBERED = 500
_NO_PREVIEWS = 4  # Discord's flag that stops it from fetching the pages that a message links to.
# An address on this computer is taken too, for a relay or a test.
_ADDRESS = re.compile(
    r"(?P<url>(https://((ptb|canary)\.)?discord(app)?\.com|http://127\.0\.0\.1:\d{1,5})/api(/v\d+)?/webhooks/\d+/[\w-]+)"
    r"/?(\?(wait=\w+&?)?(thread_id=(?P<thread>\d+))?(&wait=\w+)?)?",
    re.ASCII,
)
_CHECK_THE_CHANNEL = "Look in the channel to see whether it arrived."

State = Literal["posted", "unsure"]


@dataclass(frozen=True)
class Webhook:
    """Whoever has the address can post as the GM, so it is kept out of every message, and out of `repr` too."""

    url: str = field(repr=False)
    thread: str = ""


class Message(NamedTuple):
    text: str
    file_name: str = ""
    file: bytes = b""


class Unsure(NavigatorError):
    """A message went out and no answer came back, so it may or may not be in the channel."""


class _Kept(msgspec.Struct):
    addresses: dict[str, str] = {}  # By the campaign's id.
    messages: dict[str, State] = {}  # By a digest.


def webhook_from(address: str) -> Webhook:
    if not (match := _ADDRESS.fullmatch(address.strip().strip("<>\"'"))):
        raise NavigatorError(
            "That is not a webhook's address. In Discord, open the channel's settings, then Integrations › Webhooks, "
            "and choose Copy Webhook URL."
        )
    return Webhook(match["url"], match["thread"] or "")


def address_for(campaign_id: str) -> str:
    return _kept().addresses.get(campaign_id, "")


def keep_address(campaign_id: str, address: str) -> None:
    """An empty address is forgotten."""
    kept = _kept()
    kept.addresses = {id: one for id, one in (kept.addresses | {campaign_id: address.strip()}).items() if one}
    _store(kept)


class Post:
    """Some messages for one channel. How far they got is kept on disk, so that a second try carries on from there."""

    def __init__(self, webhook: Webhook, messages: Sequence[Message]) -> None:
        if large := next((one for one in messages if len(one.file) > LARGEST_FILE), None):
            size = f"{len(large.file) / 2**20:.1f} MiB"
            raise NavigatorError(f"{large.file_name} is {size}, and Discord takes 10. Share a link to it instead.")
        self._webhook = webhook
        self._messages = messages
        digest = hashlib.sha256(msgspec.msgpack.encode([webhook.url, webhook.thread, messages])).hexdigest()[:32]
        self._keys = [f"{digest} {at}" for at in range(len(messages))]

    @property
    def states(self) -> list[State | None]:
        return list(map(_kept().messages.get, self._keys))

    def settle(self, *, arrived: bool) -> None:
        """Takes the GM's word on the message that was in doubt."""
        for key, state in zip(self._keys, self.states, strict=True):
            if state == "unsure":
                _mark(key, "posted" if arrived else None)

    def start_again(self) -> None:
        for key in self._keys:
            _mark(key, None)

    def send(self, progress: Progress = unwatched) -> None:
        """Sends the messages that have not gone yet, in order."""
        if "unsure" in self.states:
            raise Unsure(f"Discord never answered the last try. {_CHECK_THE_CHANNEL}")
        for at, (key, message, state) in enumerate(zip(self._keys, self._messages, self.states, strict=True)):
            if not state:
                doing = f"Posting part {at + 1} of {len(self._keys)}" if self._keys[1:] else "Posting"
                asyncio.run(_watched(self._send(key, message), progress, at / len(self._keys), doing))

    async def _send(self, key: str, message: Message) -> None:
        for _ in range(_MOST_TRIES):
            status, answer = await self._ask(key, message)
            if 200 <= status < 300:
                _mark(key, "posted")
                return
            if status >= 500:  # A gateway may give up on a message that was posted all the same.
                raise Unsure(f"Discord had a fault of its own ({status}). {_CHECK_THE_CHANNEL}")
            _mark(key, None)
            pause = answer.get("retry_after")
            if status != 429 or not isinstance(pause, int | float) or not 0 <= pause <= _LONGEST_PAUSE:
                break
            await asyncio.sleep(pause)
        raise NavigatorError(_refusal(status, answer))

    async def _ask(self, key: str, message: Message) -> tuple[int, dict[str, Any]]:
        """The library's own errors quote the address, so none of them is passed on."""
        import aiohttp

        payload = {"content": message.text, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
        form = aiohttp.FormData(default_to_multipart=True, quote_fields=False)
        form.add_field("payload_json", msgspec.json.encode(payload).decode(), content_type="application/json")
        if message.file:
            form.add_field("files[0]", message.file, filename=message.file_name)
        query = {"wait": "true"} | ({"thread_id": self._webhook.thread} if self._webhook.thread else {})
        url = self._webhook.url
        timeout = aiohttp.ClientTimeout(total=PATIENCE, connect=PATIENCE / 4)
        _mark(key, "unsure")  # This comes first, in case the program is killed while the message is on its way.
        try:
            async with (
                aiohttp.ClientSession(timeout=timeout, trust_env=url.startswith("https")) as session,
                session.post(url, data=form, params=query, allow_redirects=False) as response,
            ):
                with suppress(aiohttp.ClientError, TimeoutError, msgspec.DecodeError):
                    return response.status, msgspec.json.decode(await response.content.read(65536), type=dict[str, Any])
                return response.status, {}
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            _mark(key, None)
            raise NavigatorError(
                "Discord could not be reached, so this was not posted. Check the connection."
            ) from None
        except (aiohttp.ClientError, TimeoutError):
            raise Unsure(f"Discord did not answer. {_CHECK_THE_CHANNEL}") from None


async def _watched(work: Any, progress: Progress, done: float, doing: str) -> None:
    """Cancelling through `progress` takes effect even while Discord keeps us waiting."""
    task = asyncio.ensure_future(work)
    while not task.done():
        progress(done, doing)
        await asyncio.wait([task], timeout=0.1)
    task.result()


def _refusal(status: int, answer: dict[str, Any]) -> str:
    if status in (401, 403, 404):
        return "Discord does not know this webhook. It may have been deleted: paste the address of a new one."
    if status == 429:
        return "Discord is asking for a longer pause. Try again in a few minutes, and what is left will be posted."
    if status == 413:
        return "Discord says that the file is too large for this channel."
    reason = re.sub(r"\S*webhooks/\S*", "…", str(answer.get("message", "")))[:200]
    return f"Discord refused it ({status}){': ' if reason else ''}{reason.rstrip('.')}."


def _mark(key: str, state: State | None) -> None:
    kept = _kept()
    kept.messages.pop(key, None)
    kept.messages = dict(list(kept.messages.items())[-_MOST_REMEMBERED:]) | ({key: state} if state else {})
    _store(kept)


def _kept() -> _Kept:
    return stored(home() / "discord.json", _Kept) or _Kept()


def _store(kept: _Kept) -> None:
    path = home() / "discord.json"
    with explained(f"write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # Writing keeps these permissions, so that only this user can read it.
    write_atomically(path, msgspec.json.encode(kept))
