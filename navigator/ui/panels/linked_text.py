"""Prose whose links can be followed: to things on the map, and to the web in the user's own browser."""

from html import escape

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLabel

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.links import linked_thing, links_in
from navigator.campaign.records import Record
from navigator.export.markdown import THING_SCHEME, described, is_web_address, web_addresses
from navigator.ui.style import current_theme

_MOST_LINKS = 24
_LONGEST = 20_000  # letters, past which laying the text out would hold up the window


class LinkedText(QLabel):
    followed = Signal(str)  # the id of the thing that was clicked

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
        self.linkActivated.connect(self._follow)
        self.hide()

    def show_record(self, campaign: Campaign, record: Record | None, *, reading: bool) -> None:
        """A reader gets the description itself. Whoever edits it has it in a box, so gets just its links here."""
        description = getattr(record, "description", "")
        if reading:
            html = described(description[:_LONGEST], campaign)
        else:
            html = _links(campaign, f"{description}\n{getattr(record, 'notes', '')}")
        self.setText(html.replace("<a href", f'<a style="color:{current_theme().accent}" href'))
        self.setVisible(bool(html))

    def _follow(self, address: str) -> None:
        if address.startswith(THING_SCHEME):
            self.followed.emit(address.removeprefix(THING_SCHEME))
        elif is_web_address(address):
            QDesktopServices.openUrl(QUrl(address))


def _links(campaign: Campaign, text: str) -> str:
    things = (linked_thing(campaign, link) for link in links_in(text))
    shown = {THING_SCHEME + thing.id: thing.name for thing in things if thing}
    shown |= {address: QUrl(address).host() for address in web_addresses(text)}
    links = [f'<a href="{escape(address)}">{escape(name[:60])}</a>' for address, name in shown.items()]
    return " · ".join(links[:_MOST_LINKS])
