"""One HTML file that shows a campaign in any browser, and loads nothing from outside."""

import base64
import hashlib
import html
from string import Template

import msgspec

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.export.page_data import PageData
from navigator.files.csv_cells import GM_COPY
from navigator.progress import Progress, unwatched
from navigator.travel.ruleset import Rulebook

# They share one scope, in this order.
_SCRIPTS = (
    "campaign",
    "sheets",
    "glyphs",
    "labels",
    "grids",
    "areas",
    "galaxy",
    "markers",
    "chart",
    "gestures",
    "panels",
    "main",
)


def page(rulebook: Rulebook, campaign: Campaign, theme: str = "dark", progress: Progress = unwatched) -> bytes:
    colours, pairs, orbits = (
        msgspec.json.decode(bundled("resources", "themes", f"{name}.json").read_bytes())
        for name in (theme, "hues", "orbits")
    )
    hues = {kind: pair[theme != "dark"] for kind, pair in pairs.items()}
    data = PageData(rulebook, campaign).build(progress) | {"theme": colours, "hues": hues, "orbits": orbits}
    fonts = {weight: _base64(_read(f"inter-{weight}.woff2")) for weight in ("regular", "semibold")}
    style = Template(_text("page.css")).substitute(colours | fonts)
    script = "\n".join(_text(f"{name}.js") for name in _SCRIPTS)
    copy = f" ({GM_COPY})" if campaign.settings.audience == "gm" else ""
    return (
        Template(_text("page.html"))
        .substitute(
            title=html.escape(campaign.settings.name + copy),
            window=colours["window"],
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
