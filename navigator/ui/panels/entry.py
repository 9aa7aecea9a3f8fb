"""The side panel's tab for one entry of the log: its rolls, its working, its notes and what the players read."""

from typing import Any

from PySide6.QtWidgets import QWidget

from navigator.campaign.records import LogEntry
from navigator.campaign.trips import Line
from navigator.figures import dotted, from_to
from navigator.travel.words.entries import account_of
from navigator.ui.forms.bound import RecordForms
from navigator.ui.panels.log import LogPanel, cells
from navigator.ui.panels.parts import Lines
from navigator.ui.widgets import boxed, button, column, label, row, scrolling


class EntryPanel(QWidget):
    def __init__(self, log: LogPanel, copy: Any) -> None:
        super().__init__()
        self.log = log
        self.session = log.session
        self.title = label("", "title")
        self._route = label("", "muted")
        self.lines = Lines()
        self.told = Lines()
        self._told_title = label("", "heading")
        self.notes = RecordForms(self.session)
        self._hint = label(
            "Select a row of the transit log to see its route, rolls and working, and add notes.", "muted"
        )
        share = row(button("Copy for chat", copy, role="flat", symbol="chat-text"), None)
        parts = (self.title, self._route, self.notes, share, self.lines, self._told_title, self.told)
        self._body = boxed(column(*parts))
        self.setLayout(column(scrolling(boxed(column(self._hint, self._body, None, margin=10)))))
        log.chosen.connect(self.refresh)
        self.session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        entry = self.log.entry
        self._hint.setVisible(not entry)
        self._body.setVisible(bool(entry))
        if not entry:
            return
        session = self.session
        when, ship, title, route, _, _, time, _ = cells(session.campaign, entry)
        account = account_of(session.campaign, entry, with_story=session.is_players_file)
        self.title.setText(title if entry.kind == "note" and not session.is_players_file else account.outcome or title)
        what = f"{title} · {', '.join(filter(None, [ship, route]))}" if route else ""
        self._route.setText("\n".join(filter(None, [account.check, what, dotted(when, time)])))
        self.lines.show_lines(account.lines)
        self._show_told(entry)
        if session.is_players_file:
            self.notes.show_fields(LogEntry, [entry], lambda field: field.name == "notes", titles={"notes": "My notes"})
        else:
            self.notes.show_fields(LogEntry, [entry], lambda field: field.name in ("story", "notes"))

    def _show_told(self, entry: LogEntry) -> None:
        """The GM sees beside the truth what the players read of it, worded as they get it."""
        players = self.session.players() if entry.truth and (entry.told or entry.story) else None
        theirs = players.log.get(entry.id) if players else None
        heading = "WHAT THE PLAYERS READ" if theirs else "THE PLAYERS DO NOT SEE THIS"
        self._told_title.setText(heading if entry.truth else "")
        if not (players and theirs):
            self.told.show_lines(())
            return
        told = account_of(players, theirs)
        gist = Line(told.outcome or told.title, from_to(told.origin, told.destination), tone=told.tone)
        self.told.show_lines([gist, *told.lines])
