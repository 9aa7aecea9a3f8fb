"""A whole evening, in a process that cannot import Qt."""

import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from navigator.campaign.records import Encounter, Place
from navigator.files.format import encode
from navigator.play import discoveries
from navigator.travel.fly import encounters
from tests.play.table import Table


def evening():
    table = Table("wcrpg")
    session, runner, on_air = table.session, table.runner, table.on_air
    start = table.campaign.copy()
    session.put("Calm", *(replace(one, state="over") for one in table.campaign.encounters.values()))
    session.set_watched(True)

    nav = table.named("Nav 1")
    session.put("Prepare", Place(id="mine", name="Secret mine", system=nav.system, square=(1.0, 1.0)))
    session.put("Prepare", Encounter(id="trap", name="The GM's trap", system=nav.system, place=nav.id))
    table.plot_to("Nav 1")
    assert on_air.shown().route is None
    on_air.show_route(True)
    # 96x87 to 82x56 is 34 squares of 10,000 km, at 100 kps; and one fuel for each 5 squares.
    assert on_air.shown().route.fuel == 7
    runner.set_play_out(True)
    table.roll("20")
    table.reopen()
    on_air.black_out(False)
    assert (table.ship.status, on_air.shown().heading.flown) == ("under-way", 0)
    assert [face.text for face in on_air.shown().faces] == ["2", "0"]
    runner.advance("arrival")
    assert (table.ship.location.place, table.ship.fuel) == (nav.id, 133)
    assert table.campaign.settings.clock - start.settings.clock == pytest.approx(340_000 / 360_000)
    (met,) = encounters.waiting(table.campaign)
    session.apply(encounters.used(table.campaign, met))

    runner.set_play_out(False)
    table.plot_to("Rook's Nest")
    table.roll("10")
    offered = {thing.name: plain for thing, plain in discoveries.on_offer(table.campaign, table.ship)}
    assert offered["Rook's Nest"]
    told = encode(on_air.shown().campaign) + on_air.for_chat().encode()
    assert not any(secret in told for secret in (b"Rook's Nest", b"Secret mine", b"GM's trap"))
    session.apply(discoveries.answered(table.campaign, table.ship, [table.named("Rook's Nest").id], "charted"))
    assert b"Rook's Nest" in encode(on_air.shown().campaign)

    while session.document.undo_name:
        session.document.undo()
    assert table.ship.status == "under-way"  # as it was reopened


def test_an_evening_needs_no_qt():
    script = "import sys; sys.modules['PySide6'] = None; from tests.play.test_evening import evening; evening()"
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
