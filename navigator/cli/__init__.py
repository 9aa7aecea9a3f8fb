"""The command line. Each command is a module with `configure(parser)` and `run(args) -> Report`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from navigator import __version__
from navigator.collector import collect_seldom
from navigator.errors import NavigatorError

# Only the command asked for is imported, which keeps each quick to start.
_COMMANDS = {
    "calc": ("calc", "work out one trip without a map"),
    "sample": ("sample", "copy a sample campaign"),
    "info": ("info", "check and summarise a campaign"),
    "route": ("route", "find the best route between named places"),
    "fly": ("fly", "roll and fly a journey"),
    "generate": ("generate", "make a random galaxy"),
    "import": ("importing", "make a campaign from other programs' maps"),
    "export": ("export", "write a hand-out, a picture or the log"),
    "serve": ("serve", "keep the players' link up, with no window"),
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, or open the window. Returns the exit status: 2 for bad input or a refusal."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would give a pipe a code page with no → or −
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        if arguments and arguments[0] in _COMMANDS:
            return _run_command(arguments[0], arguments[1:])
        return _open_window(arguments)
    except NavigatorError as error:
        print(f"navigator: {error}", file=sys.stderr)
        return 2
    except SystemExit as parsed:
        return int(parsed.code or 0)
    except BrokenPipeError:
        sys.stdout = None  # the reader has gone, as `head` does; Python would complain again on flushing at exit
        return 0
    except KeyboardInterrupt:
        return 130


def _run_command(name: str, arguments: list[str]) -> int:
    from navigator.cli.report import add_json, show

    collect_seldom()
    module, purpose = _COMMANDS[name]
    command = import_module(f"{__name__}.{module}")
    parser = argparse.ArgumentParser(prog=f"navigator {name}", description=purpose.capitalize() + ".")
    add_json(parser)
    command.configure(parser)
    args = parser.parse_args(arguments)
    show(command.run(args), as_json=hasattr(args, "json"))
    return 0


def _open_window(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="navigator",
        description="A star-map navigator for tabletop games. With no command it opens the window.",
        epilog="commands (each has --help):\n" + "".join(f"  {n:10}{text}\n" for n, (_, text) in _COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("campaign", nargs="?", help="a .starmap file; otherwise the last one, or a sample")
    parser.add_argument("--new-window", action="store_true", help="even if one is open already")
    parser.add_argument("--version", action="version", version=f"Star-Map Navigator {__version__}")
    if not any(word.startswith("-") for word in arguments[:2]) and len(arguments) > 1:
        raise NavigatorError(f"There is no command “{arguments[0]}”. Choose from {', '.join(_COMMANDS)}.")
    args = parser.parse_args(arguments)

    from navigator.cli.window import open_window

    return open_window(args.campaign, alone=not args.new_window)
