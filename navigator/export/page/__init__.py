"""One HTML file that shows a campaign in any browser, and loads nothing from outside."""

import base64
import hashlib
import html
from collections.abc import Collection
from string import Template

import msgspec

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.export.markdown import described
from navigator.export.page.data import PageData
from navigator.export.page.plain import plain_page
from navigator.files.csv_cells import GM_COPY
from navigator.players.recap import entries_since, recap_markdown
from navigator.progress import Progress, unwatched
from navigator.render.draw.theme import theme as theme_named
from navigator.travel.ruleset import Rulebook

# They share one scope, in this order.
_SCRIPTS = (
    "campaign",
    "sheets",
    "glyphs",
    "symbols",
    "labels",
    "grids",
    "areas",
    "galaxy",
    "seats",
    "markers",
    "routes",
    "chart",
    "gestures",
    "panels",
    "parts",
    "trips",
    "news",
    "finder",
    "ruler",
    "keys",
    "address",
    "notebook",
    "notes",
    "main",
)


def page(
    rulebook: Rulebook,
    campaign: Campaign,
    theme: str = "dark",
    progress: Progress = unwatched,
    new: Collection[str] = (),
    since: float = 0.0,
) -> bytes:
    """`new` holds the ids of what has been revealed since the last hand-out, and `since` is the hour of that."""
    colours = theme_named(theme)
    orbits = msgspec.json.decode(bundled("resources", "themes", "orbits.json").read_bytes())
    data = PageData(rulebook, campaign, colours, frozenset(new)).build(progress) | {"orbits": orbits}
    if entries_since(campaign, since):
        data["recap"] = {"html": described(recap_markdown(campaign, since).partition("\n\n")[2])}
    fonts = {weight: _base64(_read(f"inter-{weight}.woff2")) for weight in ("regular", "semibold")}
    style = Template(_text("page.css")).substitute(msgspec.structs.asdict(colours) | fonts)
    script = "\n".join(_text(f"{name}.js") for name in _SCRIPTS)
    title = campaign.settings.name + (f" ({GM_COPY})" if campaign.settings.audience == "gm" else "")
    return (
        Template(_text("page.html"))
        .substitute(
            title=html.escape(title),
            plain=plain_page(campaign, data, title),
            window=colours.window,
            style=style,
            style_hash=_digest(style),
            script=script,
            script_hash=_digest(script),
            # With no angle bracket left in it, nothing in a name can close the element that holds it.
            data=msgspec.json.encode(data).decode().replace("<", "\\u003c").replace(">", "\\u003e"),
        )
        .encode()
    )


def _read(name: str) -> bytes:
    return bundled("resources", "web", name).read_bytes()


def _text(name: str) -> str:
    """With plain newlines, as a browser has them when it checks the hash."""
    return bundled("resources", "web", name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _digest(text: str) -> str:
    return _base64(hashlib.sha256(text.encode()).digest())
