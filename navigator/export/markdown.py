"""Descriptions as HTML. Raw HTML and pictures stay text, so that a description loads nothing and runs nothing."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from typing import Any

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.links import LINK, link_from, linked_thing
from navigator.campaign.records import Thing

THING_SCHEME = "thing:"
_WEB_ADDRESS = re.compile(r"(?i)\bhttps?://[^\s<>\"]*[^\s<>\".,;:!?'’”)\]]")
_ELSEWHERE = 'target="_blank" rel="noopener noreferrer"'

Href = Callable[[Thing], str]


def is_web_address(address: str) -> bool:
    """Only these are opened, since a `file:` or `javascript:` link could run something."""
    return address.lower().startswith(("http://", "https://"))


def web_addresses(text: str) -> list[str]:
    return _WEB_ADDRESS.findall(text)


def _by_id(thing: Thing) -> str:
    return THING_SCHEME + thing.id


def described(description: str, campaign: Campaign | None = None, href: Href = _by_id) -> str:
    """A `[[link]]` to something in `campaign` leads to its `href`. Any other, or one with no href, is plain text."""
    return str(_reader().render(description, {"campaign": campaign, "href": href})) if description else ""


@cache
def _reader() -> Any:
    from markdown_it import MarkdownIt

    # As a link's definition, a line such as "[Warning]: restricted" would be left out of the text.
    reader: Any = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable(["image", "reference"])
    reader.enable(["table", "strikethrough"])
    reader.validateLink = is_web_address
    reader.inline.ruler.before("link", "wiki_link", _read_wiki_link)
    reader.core.ruler.push("bare_addresses", _mark_unlinked_text)
    reader.add_render_rule("wiki_link", _show_wiki_link)
    reader.add_render_rule("unlinked_text", _show_unlinked_text)
    reader.add_render_rule("link_open", _show_web_link)
    return reader


def _read_wiki_link(state: Any, silent: bool) -> bool:
    if not (match := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wiki_link", "", 0).meta["link"] = link_from(match)
    state.pos = match.end()
    return True


def _mark_unlinked_text(state: Any) -> None:
    for block in state.tokens:
        depth = 0
        for token in block.children or ():
            depth += {"link_open": 1, "link_close": -1}.get(token.type, 0)
            if token.type == "text" and not depth:
                token.type = "unlinked_text"


def _show_wiki_link(_renderer: Any, tokens: Any, at: int, _options: Any, env: Any) -> str:
    link = tokens[at].meta["link"]
    thing = linked_thing(env["campaign"], link) if env["campaign"] else None
    address = env["href"](thing) if thing else ""
    shown = escape(link.shown, quote=False)
    return f'<a href="{escape(address)}">{shown}</a>' if address else shown


def _show_web_link(_renderer: Any, tokens: Any, at: int, _options: Any, _env: Any) -> str:
    address = escape(tokens[at].attrs["href"])
    return f'<a href="{address}" title="{address}" {_ELSEWHERE}>'


def _show_unlinked_text(_renderer: Any, tokens: Any, at: int, _options: Any, _env: Any) -> str:
    return "".join(_with_addresses_linked(tokens[at].content))


def _with_addresses_linked(text: str) -> Iterator[str]:
    done = 0
    for match in _WEB_ADDRESS.finditer(text):
        yield escape(text[done : match.start()], quote=False)
        yield f'<a href="{escape(match[0])}" {_ELSEWHERE}>{escape(match[0])}</a>'
        done = match.end()
    yield escape(text[done:], quote=False)
