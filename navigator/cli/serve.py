"""`navigator serve`"""

import argparse
import signal
import sys
import threading
from pathlib import Path
from typing import NoReturn

from navigator.cli.report import Report, show
from navigator.errors import NavigatorError
from navigator.files.saving import load
from navigator.link.address import EVERY_INTERFACE, LOOPBACK, lan_addresses, link_id, replace_key
from navigator.link.standby import Standby
from navigator.rulesets import rulebook


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--port", type=int, metavar="N", help="0 is any free one (default: the one used last time)")
    parser.add_argument("--lan", action="store_true", help="let other machines on the network connect")
    parser.add_argument("--new-key", action="store_true", help="replace the key, so that the old address stops working")


def run(args: argparse.Namespace) -> NoReturn:
    """It prints the address at once, and then serves until it is interrupted."""
    if args.port is not None and not 0 <= args.port <= 65535:
        raise NavigatorError(f"--port: {args.port} is not a port, which is a number from 0 to 65535.")
    if args.new_key:
        replace_key(link_id(load(args.campaign), args.campaign))
    standby = Standby(rulebook(), args.campaign, EVERY_INTERFACE if args.lan else LOOPBACK, args.port, _warn)
    hosts = (lan_addresses() if args.lan else []) or [LOOPBACK]
    urls = [standby.address.url(f"http://{host}:{standby.port}") for host in hosts]
    if args.lan and hosts == [LOOPBACK]:
        _warn("This machine is on no network, so only it can open the link.")
    reach = "It opens on this network." if args.lan else "It opens only on this machine, or through a tunnel."
    text = "\n".join([*urls, f"That is the players' link. {reach} Ctrl+C stops it."])
    stop = threading.Event()
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, lambda *_: stop.set())
    show(Report(text, {"url": urls[0], "urls": urls}), as_json=hasattr(args, "json"))
    sys.stdout.flush()
    standby.run(stop)
    raise SystemExit(0)


def _warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr, flush=True)
