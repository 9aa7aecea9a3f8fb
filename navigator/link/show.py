"""The gate's frame, as the page is given it."""

import hashlib
from dataclasses import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.trips import Account
from navigator.export.log import line_text
from navigator.export.page.keys import key_of
from navigator.export.page.things import markup, objective_facts
from navigator.export.page.values import Data, lean, rounded, track_data
from navigator.figures import dotted
from navigator.geometry.camera import Box
from navigator.geometry.projection import orbit_point, polar
from navigator.geometry.scene import Sheet
from navigator.link.stops import map_name
from navigator.play.frames import CardFrame, Frame, RouteFrame
from navigator.players.prompts import Prompt


def show_data(players: Campaign, frame: Frame, roll_number: int) -> Data:
    """`roll_number` tells the roll that is now asked from earlier ones."""
    sheet = frame.vantage.sheet
    camera = frame.vantage.camera
    ping = frame.ping
    moment = frame.moment
    return lean(
        {
            "ship": key_of(frame.ship),
            "vantage": _view(sheet, camera.box() if camera else None),
            "ping": ping and {"number": ping.number, "map": map_name(ping.sheet), "point": _on(ping.sheet, ping.point)},
            "moment": moment
            and {"number": moment.number, "caption": moment.caption, "lasts": moment.lasts}
            | _view(moment.sheet, moment.box),
            "route": frame.route and _route(frame.route),
            "choices": [_route(choice) for choice in frame.choices],
            "news": frame.news and _news(frame.news, frame.details),
            "banner": frame.banner,
            "scan": [line_text(line) for line in frame.scan],
            "prompt": frame.prompt and _prompt(frame.prompt, roll_number),
            "card": frame.card and _card(players, frame.card),
        }
    )


def picture_key(picture: bytes) -> str:
    return key_of(hashlib.sha256(picture).hexdigest())


def _view(sheet: Sheet, box: Box | None) -> Data:
    """The page has no map to true scale, so it shows the whole of one that the GM looks at so."""
    corners = [*rounded(box[:2]), *rounded(box[2:])] if box and not sheet.true_scale else None
    return lean({"map": map_name(sheet), "box": corners})


def _on(sheet: Sheet, point: Point) -> Point:
    return orbit_point(replace(sheet, true_scale=False), *polar(sheet, point)) if sheet.true_scale else point


def _route(route: RouteFrame) -> Data:
    summary = dotted(route.summary, *route.cautions)
    return {
        "title": route.title,
        "summary": summary,
        "chosen": route.chosen,
        "tracks": [*map(track_data, route.tracks)],
    }


def _news(news: Account, details: tuple[str, ...]) -> Data:
    figures = dotted(news.ship, news.check or news.title, news.roll and f"rolled {news.roll}")
    return {"outcome": news.outcome, "tone": news.tone, "figures": figures, "details": details}


def _prompt(prompt: Prompt, number: int) -> Data:
    data = {"ship": key_of(prompt.ship), "text": prompt.text, "notation": prompt.notation, "number": number}
    return data | lean({"symbols": prompt.symbols})


def _card(players: Campaign, card: CardFrame) -> Data:
    return lean(
        {
            "title": card.title,
            "kind": card.kind,
            "subject": key_of(card.subject),
            "html": markup(players, card.description),
            "facts": [*objective_facts(card.objectives), *card.facts, *((one.text, one.value) for one in card.ships)],
            "picture": card.picture and picture_key(card.picture),
        }
    )
