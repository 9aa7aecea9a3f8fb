"""What the GM's machine remembers of one campaign's link. It is kept apart from the campaign, which may be sent on."""

import secrets
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import msgspec

from navigator.campaign.campaign import Campaign
from navigator.document.home import home
from navigator.document.journal import digest
from navigator.errors import NavigatorError
from navigator.files.saving import explained, write_atomically

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
USUAL_PORT = 8642
# Earlier versions left a sample's id in every campaign that was begun from it.
_SAMPLE_IDS = frozenset({"uDzF4OJNPpHy", "KPLIODBcbCrf", "jWIPQS-D6NM1", "u4Zq0cWn7RkE", "cgs4gU1cQdNT"})


def link_id(campaign: Campaign, path: Path | None) -> str:
    """What its link is kept under. Campaigns that share a sample's id are told apart by their files.

    The id itself has to stay, since the notes that players keep in their own browsers and files go by it.
    """
    id = campaign.settings.id
    return f"{id} {path.resolve()}" if path and id in _SAMPLE_IDS else id


def _new_key() -> str:
    return secrets.token_urlsafe(24)


class Address(msgspec.Struct, kw_only=True):
    key: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{32}\Z")] = msgspec.field(default_factory=_new_key)
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0  # 0 until one has been used
    lan: bool = False  # the window lets other machines on the network connect
    tunnel: str = ""  # an address that the GM pasted
    folder: str = ""  # that the page is published to

    def url(self, origin: str) -> str:
        return f"{origin}/{self.key}/"


def link_folder(campaign_id: str) -> Path:
    return home() / "links" / digest(campaign_id.encode(errors="replace"))[:16]


def make_link_folder(campaign_id: str) -> Path:
    """Only its owner may look in it, since the key is there."""
    folder = link_folder(campaign_id)
    with explained(f"make {folder}"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def load_address(campaign_id: str) -> Address:
    """The first call for a campaign makes its key, and so does one that finds the file damaged."""
    path = link_folder(campaign_id) / "address.json"
    try:
        with explained(f"read {path}"):
            stored = path.read_bytes() if path.exists() else b""
        return msgspec.json.decode(stored, type=Address)
    except ValueError:
        return store_address(campaign_id, Address())


def store_address(campaign_id: str, address: Address) -> Address:
    write_atomically(make_link_folder(campaign_id) / "address.json", msgspec.json.encode(address))
    return address


def replace_key(campaign_id: str) -> Address:
    return store_address(campaign_id, msgspec.structs.replace(load_address(campaign_id), key=_new_key()))


def tunnel_origin(pasted: str) -> str:
    """The scheme and host of a pasted address, which may lack the one or have a path after the other."""
    text = pasted.strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.username
    except ValueError:
        sound = False
    if not sound or any(letter.isspace() for letter in text):
        raise NavigatorError(f"“{text[:80]}” is not a tunnel's address. It should look like https://name.example.com.")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def lan_addresses() -> list[str]:
    """This machine's own addresses, a home network's first. They are read from the system, and nothing is probed."""
    import ipaddress
    import socket

    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    entries = (entry for name, listed in psutil.net_if_addrs().items() if name in up for entry in listed)
    found = [ipaddress.IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # Containers and virtual machines mostly take 172.x, which no phone can reach.
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))
