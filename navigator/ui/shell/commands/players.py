"""The Players menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from navigator.play.on_air import OnAir
from navigator.ui.player.mentions import TITLE, review_mentions
from navigator.ui.shell.actions import Command, Entry, Submenu, for_gm, listing
from navigator.ui.shell.workspace import Workspace


def players_menu(window: Workspace) -> list[Entry]:
    cast = window.broadcast
    on_air = window.on_air
    edits = window.edits
    screens = window.screens

    def things() -> object:
        return window.session.selection

    def text(step: float) -> Callable[[], None]:
        return lambda: cast.set_text_scale(round(min(max(cast.text_scale + step, 0.8), 3), 1))

    def monitors() -> list[tuple[str, Callable[[], object]]]:
        numbered = enumerate(QGuiApplication.screens(), 1)
        return [(f"Monitor {n}: {one.name()}", partial(screens.fill, one)) for n, one in numbered]

    return [
        *for_gm(
            Command("chart", "Chart the selection", partial(edits.reveal, "charted"), "C", "eye", things),
            Command("detect", "Show it as a contact", partial(edits.reveal, "detected"), "D", "question", things),
            Command("hide", "Hide the selection", partial(edits.reveal, "hidden"), "X", "eye-slash", things),
            Command("mentions", f"{TITLE}…", partial(review_mentions, window, window.session)),
            None,
            Command(
                "player_window",
                "Player window",
                screens.toggle_window,
                "F9",
                "monitor",
                checked=lambda: bool(screens.player_window),
            ),
            Command(
                "follow",
                "Follow my view",
                lambda: on_air.follow(not on_air.camera.following),
                "L",
                checked=lambda: on_air.camera.following,
            ),
            Command("ping", "Ping where I point", window.ping, "G", "broadcast"),
        ),
        Command(
            "show_route",
            "Show them the route",
            lambda: on_air.show_route(not on_air.route_shown),
            "S",
            "presentation-chart",
            checked=lambda: on_air.route_shown,
            use="public",
        ),
        Command(
            "offer_choices",
            "Offer them the choice",
            lambda: on_air.offer_choices(not on_air.offering),
            "Shift+S",
            when=lambda: window.plotter.drafting,
            checked=lambda: on_air.offering,
            use="public",
        ),
        Command(
            "card",
            "Show them the selection as a card",
            on_air.toggle_card,
            "I",
            checked=lambda: bool(on_air.card),
            use="public",
        ),
        Command(
            "blackout",
            "Black out",
            lambda: _black_out(on_air),
            "B",
            "eye-closed",
            checked=lambda: on_air.black,
            use="public",
        ),
        Command(
            "one_screen",
            "Players' view in this window",
            screens.toggle_one_screen,
            "V",
            checked=lambda: screens.one_screen,
            use="public",
        ),
        Command(
            "full_screen",
            "Player window full screen",
            screens.toggle_full_screen,
            "F11",
            use="public",
        ),
        Submenu("Full screen on", listing(monitors), gm_only=True),
        Command("larger", "Larger text for players", text(0.1), "Ctrl+Shift+Up", use="public"),
        Command("smaller", "Smaller text for players", text(-0.1), "Ctrl+Shift+Down", use="public"),
        Command("motion", "Animate trips", lambda: window.set_motion(not cast.motion), checked=lambda: cast.motion),
        None,
        *for_gm(
            Command("share_link", "Share a link…", window.link.share, symbol="link"),
            Command("publish", "Publish the page", window.link.publish),
            Command("publish_to", "Publish to another folder…", partial(window.link.publish, choosing=True)),
        ),
        None,
        Command("recap", "Recap the evening…", window.show_recap, "Ctrl+R", "newspaper"),
        Command("copy_for_chat", "Copy for chat", window.copy_for_chat, "Ctrl+Shift+C", "chat-text"),
    ]


def _black_out(on_air: OnAir) -> None:
    """It says which way it went, since the GM may not have the players' screen in sight."""
    on_air.session.said.emit("The blackout is over." if on_air.black else "The players' view is blacked out.")
    on_air.black_out(not on_air.black)  # any warning that this brings takes the place of that
