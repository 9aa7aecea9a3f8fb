"""The card that offers a campaign the corrected edition of the preset that it plays by."""

from PySide6.QtWidgets import QFrame

from navigator.homebrew.adoption import adopting, declining, newer_preset
from navigator.play.session import Session
from navigator.ui.widgets import button, column, label, row


class PresetOffer(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "card")
        self.title = label("", "accent")
        self.news = label("", "muted")
        self.take = button("Use the new one", self._take, role="primary", hint="Yours stays in the list in Settings")
        self.keep = button("Keep mine", self._keep)
        self.setLayout(column(self.title, self.news, row(self.take, self.keep, None), spacing=4, margin=10))
        session.changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        campaign = self._session.campaign
        # A trip's stages were plotted under the old rule, so the offer waits until the ship is at rest.
        newer = None if campaign.ship and campaign.ship.trip else newer_preset(campaign.settings)
        self.setVisible(bool(newer))
        if newer:
            self.title.setText(f"There is a newer preset for {newer.name}")
            self.news.setText(newer.news)

    def _take(self) -> None:
        if newer := newer_preset(self._session.campaign.settings):
            self.window().setFocus()
            self._session.put(f"Use the newer {newer.name}", *adopting(self._session.campaign, newer))

    def _keep(self) -> None:
        settings = self._session.campaign.settings
        if newer := newer_preset(settings):
            self.window().setFocus()
            self._session.put("Keep the older preset", declining(settings, newer))
