"""One HTML file that shows a campaign in any browser, and loads nothing from outside."""

import base64
import hashlib
import html
from collections.abc import Collection, Mapping
from contextlib import nullcontext
from string import Template

import msgspec

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.collector import collector_paused
from navigator.export.fitting import with_pictures_fitted
from navigator.export.page.data import PageData
from navigator.export.page.keys import key_of
from navigator.export.page.looks import Looks
from navigator.export.page.plain import plain_page
from navigator.export.page.things import markup
from navigator.export.page.trips import worked_out
from navigator.export.page.values import Data
from navigator.files.csv_cells import GM_COPY
from navigator.players.recap import entries_since, recap_markdown
from navigator.progress import Progress, unwatched
from navigator.render.draw.theme import Theme
from navigator.render.draw.theme import theme as theme_named
from navigator.travel.ruleset import Rulebook

_FEW_SYSTEMS = 100  # whose trips leave too little garbage to be worth collecting meanwhile
_WRITING = 0.1  # of the work; the trips are the rest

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
    "details",
    "legs",
    "trips",
    "planner",
    "news",
    "spelling",
    "finder",
    "ruler",
    "keys",
    "address",
    "merging",
    "notebook",
    "notes",
    "link",
    "sharing",
    "crew",
    "show",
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
    """`new` holds the ids of what has changed since the last hand-out, and `since` is the hour of that."""
    colours = theme_named(theme)
    data = PageData(
        rulebook, campaign, colours, lambda thing: thing.id in new, lambda done, doing: progress(_WRITING * done, doing)
    )
    data.head["recap"] = recap_html(campaign, since)
    with collector_paused() if len(campaign.systems) <= _FEW_SYSTEMS else nullcontext():
        trips = worked_out(rulebook, campaign, lambda done, doing: progress(_WRITING + (1 - _WRITING) * done, doing))
    title = campaign.settings.name + (f" ({GM_COPY})" if campaign.settings.audience == "gm" else "")
    plain = plain_page(campaign, data, trips, title)

    def written(pictures: Mapping[str, bytes]) -> bytes:
        for id, picture in pictures.items():
            data.tables["pictures"][key_of(id)]["src"] = f"data:;base64,{_base64(picture)}"
        return _document(colours, title, plain, data.fixed | {"whole": data.whole(), "trips": trips}, "data: blob:")

    return with_pictures_fitted(campaign, written)


def live_page() -> bytes:
    """The same page with no campaign in it. It gets that over a socket, from the address that it was opened at."""
    plain = '<p class="how">This map needs scripts. Open its link in a web browser that runs them.</p>'
    sources = "'self' data: blob:; connect-src 'self' ws: wss:"  # an older Safari does not count a socket as 'self'
    colours = theme_named("dark")
    data = Looks(Campaign(), colours, {}).fixed() | {"live": True}
    return _document(colours, "Star map", plain, data, sources)


def recap_html(campaign: Campaign, since: float) -> str:
    if not entries_since(campaign, since):
        return ""
    return markup(campaign, recap_markdown(campaign, since).partition("\n\n")[2])


def _document(colours: Theme, title: str, plain: str, data: Data, sources: str) -> bytes:
    fonts = {weight: _base64(_read(f"inter-{weight}.woff2")) for weight in ("regular", "semibold")}
    style = Template(_text("page.css") + _text("link.css")).substitute(msgspec.structs.asdict(colours) | fonts)
    script = "\n".join(_text(f"{name}.js") for name in _SCRIPTS)
    return (
        Template(_text("page.html"))
        .substitute(
            title=html.escape(title),
            plain=plain,
            window=colours.window,
            sources=sources,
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
