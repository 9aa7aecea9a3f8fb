"""Posting the recap, a route or the hand-out to Discord, after showing exactly what will go."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QDialog, QLineEdit, QRadioButton, QTextBrowser, QWidget

from navigator.errors import NavigatorError
from navigator.export import discord, formats, posts
from navigator.export.discord import Message, Post
from navigator.export.markdown import described
from navigator.figures import count
from navigator.link.address import link_id
from navigator.play.gate import Plot, Shown
from navigator.play.on_air import OnAir
from navigator.players.handouts import record_handout
from navigator.players.recap import messages, recap
from navigator.progress import Progress
from navigator.ui.dialogs.export_parts import PicturePane
from navigator.ui.jobs import wait_for
from navigator.ui.player.mentions import settle_mentions
from navigator.ui.widgets import ask, button, column, label, row, set_role

ARRIVED, MISSING, LATER = "It is there", "It is not there: send it", "Cancel"
AGAIN = "Post it again"


class _Prepared(NamedTuple):
    messages: list[Message]
    picture: bytes  # for the preview


def post_to_discord(parent: QWidget, on_air: OnAir, plot: Plot | None, recap_of: Shown | None = None) -> None:
    """`recap_of` is a recap that the GM has already chosen, in place of this sitting's."""
    if settle_mentions(parent, on_air.session):
        dialog = DiscordDialog(parent, on_air, plot, recap_of)
        dialog.exec()
        dialog.deleteLater()


class DiscordDialog(QDialog):
    def __init__(self, parent: QWidget | None, on_air: OnAir, plot: Plot | None, recap_of: Shown | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Post to Discord")
        self._session = session = on_air.session
        self._plot = plot
        self._recap_of = recap_of or on_air.recap_of(session.began)
        self._prepared: _Prepared | None = None
        self.recap, self.route, self.hand_out = map(QRadioButton, ("The recap", "The route", "The hand-out"))
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("What will be posted")
        self.picture = PicturePane()
        self.attached = label("", "muted")
        self.status = label("", "muted")
        self._link_id = link_id(session.campaign, session.document.path)
        self.address = QLineEdit(discord.address_for(self._link_id))
        self.address.setEchoMode(QLineEdit.EchoMode.Password)  # The GM may be sharing this screen.
        self.address.setPlaceholderText("From the channel's settings: Integrations › Webhooks › Copy Webhook URL")
        self.address.setAccessibleName("The webhook's address")
        self.address.setClearButtonEnabled(True)
        self.post = button("Post", self._post, role="primary", symbol="paper-plane-tilt")

        preview = row(self.text, self.picture, spacing=12)
        preview.setStretch(0, 1)
        preview.setStretch(1, 1)
        foot = row(self.status, button("Done", self.accept), self.post)
        foot.setStretchFactor(self.status, 1)
        kept = label("It is kept on this computer, and in no campaign or hand-out.", "small", wrap=False)
        what = row(self.recap, self.route, self.hand_out, None, spacing=14)
        address = row(label("Webhook", wrap=False), self.address, kept, spacing=8)
        self.setLayout(page := column(what, preview, self.attached, address, foot, spacing=10, margin=14))
        page.setStretchFactor(preview, 1)
        self.resize(980, 580)

        self.route.setEnabled(bool(plot))
        self.route.setToolTip("" if plot else "Plot a route first.")
        for choice, prepare in ((self.recap, self._recap), (self.route, self._route), (self.hand_out, self._hand_out)):
            choice.toggled.connect(partial(self._show, prepare))
        (self.route if plot and not recap_of and on_air.plotter.drafting else self.recap).setChecked(True)

    def done(self, result: int) -> None:
        with suppress(NavigatorError):
            self._keep_address()
        super().done(result)

    def _keep_address(self) -> None:
        id = self._link_id
        address = self.address.text().strip()
        if address:
            discord.webhook_from(address)
        if address != discord.address_for(id):
            discord.keep_address(id, address)

    def _recap(self) -> _Prepared:
        shown = self._recap_of
        *first, last = messages(recap(shown.campaign, shown.since, shown.new))
        picture = posts.track_picture(shown.campaign, shown.since)
        return _Prepared([*map(Message, first), Message(last, "track.png", picture)], picture)

    def _route(self) -> _Prepared:
        shown = self._through_gate(self._plot)
        if not shown.route:
            raise NavigatorError(shown.no_route)
        message = posts.route_message(shown.campaign, shown.route)
        return _Prepared([message], message.file)

    def _hand_out(self) -> _Prepared:
        shown = self._through_gate(None)
        if not (
            message := wait_for(
                self, "Preparing the hand-out", partial(posts.hand_out_message, self._session.rulebook, shown)
            )
        ):
            raise NavigatorError("The hand-out was not made.")
        return _Prepared([message], posts.overview(shown.campaign))

    def _through_gate(self, plot: Plot | None) -> Shown:
        rulebook = self._session.rulebook
        campaign = self._session.campaign.snapshot()

        def work(progress: Progress) -> Shown:
            return formats.copy_for(rulebook, campaign, plot, everything=False, progress=progress)

        if not (shown := wait_for(self, "Preparing the post", work)):
            raise NavigatorError("It was not prepared.")
        return shown

    def _show(self, prepare: Callable[[], _Prepared], chosen: bool) -> None:
        if not chosen:
            return
        self._say("It holds only what the players know.")
        try:
            self._prepared = prepare()
        except NavigatorError as error:
            self._prepared = None
            self._say(str(error), "danger")
        sent, picture = self._prepared or ([], b"")
        self.text.setHtml("<hr>".join(described(message.text) for message in sent))
        self.picture.show_bytes(picture)
        files = [f"{one.file_name} ({max(len(one.file) // 1000, 1):,} kB)" for one in sent if one.file]
        self.attached.setText(", with ".join([count(len(sent), "message"), *files]) if sent else "")
        self.post.setEnabled(bool(sent))

    def _post(self) -> None:
        assert self._prepared
        try:
            post = Post(discord.webhook_from(self.address.text()), self._prepared.messages)
            self._keep_address()
            if not self._may_send(post):
                return
        except NavigatorError as error:
            self._say(str(error), "danger")
            return
        refusal = wait_for(self, "Posting to Discord", partial(_refusal_of, post))
        states = post.states
        if posted := all(state == "posted" for state in states):
            self._say("Posted.", "good")
        else:
            gone = f"{states.count('posted')} of {len(states)} parts were posted. " if "posted" in states else ""
            self._say(gone + (refusal or "It was cancelled."), "danger")
        if posted and self.hand_out.isChecked():
            self._session.apply(record_handout(self._session.campaign))

    def _may_send(self, post: Post) -> bool:
        states = post.states
        if "unsure" in states:
            part = f"part {states.index('unsure') + 1} of this" if states[1:] else "this"
            answer = ask(
                self, f"Discord never said whether it got {part}. Look in the channel.", ARRIVED, MISSING, LATER
            )
            if answer != LATER:
                post.settle(arrived=answer == ARRIVED)
            return answer != LATER
        if all(states):
            if ask(self, "This has been posted to that channel already.", AGAIN, LATER, default=LATER) != AGAIN:
                return False
            post.start_again()
        return True

    def _say(self, text: str, role: str = "muted") -> None:
        self.status.setText(text)
        set_role(self.status, role)


def _refusal_of(post: Post, progress: Progress) -> str:
    try:
        post.send(progress)
    except NavigatorError as error:
        return str(error)
    return ""
