"""The Travel menu."""

from functools import partial

from PySide6.QtWidgets import QInputDialog

from navigator.play.commands import Mode
from navigator.play.runner import ClockStep
from navigator.ui.panels.questions import read_hour_to_come
from navigator.ui.shell.actions import Command, Entry, Submenu, for_gm
from navigator.ui.shell.workspace import Workspace


def travel_menu(window: Workspace) -> list[Entry]:
    runner = window.runner
    plotter = window.plotter

    def can_go() -> bool:
        return not plotter.what_if and (runner.can_go or (plotter.busy and plotter.drafting))

    def go(mode: Mode) -> None:
        plotter.when_final(partial(runner.go, mode))

    def advance(id: str, title: str, key: str, by: ClockStep) -> Command:
        when = (lambda: runner.flight) if by in ("event", "arrival") else None
        return Command(id, title, partial(runner.advance, by), key, when=when, use="public")

    def advance_to(when: str) -> None:
        with window.session.saying_refusals():
            runner.advance_to(read_hour_to_come(window.session.campaign.settings, when))

    def ask_until_when() -> None:
        when, accepted = QInputDialog.getText(window, "Advance the clock", "To a date, or by a time such as 14 d:")
        if accepted and when.strip():
            advance_to(when)

    def under_way() -> object:
        return (ship := window.session.campaign.ship) and ship.trip

    clock_steps = [
        advance("advance_hour", "Advance an hour", "H", "hour"),
        Command("advance_day", "Advance a day", partial(advance_to, "1 day"), use="gm"),
        Command("advance_week", "Advance a week", partial(advance_to, "1 week"), use="gm"),
        Command("advance_year", "Advance a year", partial(advance_to, "1 year"), use="gm"),
        Command("advance_to", "Advance to a date…", ask_until_when, use="gm"),
    ]
    return [
        Command("type_destination", "Type a destination", window.type_destination, "Ctrl+L"),
        Command("escape", "Clear the plot", window.escape, "Esc"),
        Command("delete", "Remove a waypoint or selection", lambda: window.tool.delete(), "Del"),
        Command(
            "keep_journey",
            "Keep this journey",
            lambda: window.edits.add(window.files.journey()),
            "Ctrl+K",
            when=lambda: plotter.drafting,
        ),
        None,
        *for_gm(
            Command("roll", "Roll and go", partial(go, "roll"), "R", "dice-five", can_go),
            Command("type_dice", "Type the dice, or override", partial(go, "type"), "T", when=can_go),
            Command("roll_all", "Roll every stage", partial(go, "all"), "Shift+R", "fast-forward", can_go),
        ),
        None,
        Submenu("Advance the clock", gm_only=True, commands=clock_steps),
        advance("advance_turn", "Advance a turn", "U", "turn"),
        advance("advance_event", "Advance to the next event", "N", "event"),
        advance("arrive", "Advance to arrival", "A", "arrival"),
        Command("stop", "Stop", runner.stop, when=under_way, use="gm"),
        None,
        *for_gm(
            Command("form_wing", "Form a wing of the selected ships", window.fleet.form_wing, "W", "git-merge"),
            Command("split_wing", "Split the wing", window.fleet.split, "Shift+W", "git-fork"),
            Command(
                "make_timetable",
                "Make this course the ship's timetable",
                window.make_timetable,
                symbol="calendar",
                when=lambda: plotter.drafting and not plotter.course.quarry and window.session.campaign.ship,
            ),
        ),
    ]
