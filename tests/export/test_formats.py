from pathlib import Path
from xml.etree import ElementTree

import pytest

from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.export.formats import FORMATS, Options, copy_for, exported, file_name, format_for
from navigator.files.samples import SAMPLES, load_sample
from navigator.geometry.scene import Sheet
from navigator.play.gate import Plot
from navigator.rulesets import rulebook
from tests.players.world import MARKER, at, changed, marked_world, world

pytestmark = pytest.mark.usefixtures("qapp")
TEXTUAL = [id for id in FORMATS if id not in ("png", "pdf")]


def export(campaign, format, everything=False, **options):
    copy = copy_for(rulebook(), campaign, everything=everything).campaign
    return exported(rulebook(), copy, FORMATS[format], Options(size=(640, 480), **options))


def undated(data):
    """Without a PDF's date and serial number."""
    return [line for line in data.splitlines() if not any(word in line for word in (b"Date", b"uuid", b"/ID"))]


@pytest.mark.parametrize("format", TEXTUAL)
def test_a_marker_in_every_secret_is_in_the_gms_export_and_not_the_players(format):
    campaign = marked_world(rulebook())
    assert format == "recap" or MARKER.encode() in export(campaign, format, everything=True)  # it tells no notes
    assert MARKER.encode() not in export(campaign, format)


@pytest.mark.parametrize(
    ("format", "sheet"),
    [("png", Sheet()), ("png", Sheet("nav", "veyra")), ("svg", Sheet("nav", "veyra")), ("pdf", Sheet())],
)
def test_the_markers_change_the_gms_drawing_and_not_the_players(format, sheet):
    def drawn(campaign, everything):
        return undated(export(campaign, format, everything, sheet=sheet))

    assert drawn(marked_world(rulebook()), False) == drawn(world(), False)
    assert drawn(marked_world(rulebook()), True) != drawn(world(), True)


@pytest.mark.parametrize("format", ["html", "svg", "md", "log"])
def test_only_the_gms_copy_is_marked_as_such(format):
    def is_marked(everything):
        text = export(world(), format, everything).decode().replace("’", "'").replace("&#x27;", "'")
        return "GM's copy" in text.partition("</title>" if format == "html" else "\0")[0]

    assert (is_marked(True), is_marked(False)) == (True, False)


@pytest.mark.parametrize("name", ["</script><b>", "=1+1", "a|b"])
def test_a_name_is_just_that_in_a_drawing(name):
    campaign = world()
    changed(campaign, "oss", name=name)
    assert name in [text.strip() for text in ElementTree.fromstring(export(campaign, "svg")).itertext()]


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_sample_makes_a_page_without_its_secrets(sample):
    campaign = load_sample(sample)
    notes = [one.notes[:30].encode() for one in campaign if getattr(one, "notes", "") and one.notes[:30].isascii()]
    page, gms = export(campaign, "html"), export(campaign, "html", everything=True)
    assert any(note in gms for note in notes) and not any(note in page for note in notes)


def test_a_briefing_is_planned_on_what_the_players_know():
    campaign = world()
    changed(campaign, "kestrel", location=at("oss"), trip=None)

    def lanes(everything):
        plot = Plot(campaign.ships["kestrel"], Course(end=at("tarn"), goal="jumps", avoid=("nyx",)))
        return [hop.lane for hop in copy_for(rulebook(), campaign, plot, everything=everything).route.hops]

    assert (lanes(True), lanes(False)) == (["sly"], ["main", "spur"])


@pytest.mark.parametrize(
    ("format", "options"),
    [
        ("pdf", {"systems": ("nyx",)}),
        ("svg", {"sheet": Sheet("orbits", "veyra", "cache")}),
    ],
)
def test_the_players_get_no_map_of_a_secret(format, options):
    with pytest.raises(NavigatorError, match="players do not know"):
        export(world(), format, **options)


@pytest.mark.parametrize(
    ("ship", "course"),
    [
        ("kestrel", Course(end=at("nyx"))),
        ("kestrel", Course(end=at("oss"), via=(at("veyra", "cache"),))),
        ("shadow", Course(end=at("oss"))),
    ],
)
def test_the_players_get_no_route_of_a_secret(ship, course):
    campaign = world()
    changed(campaign, "kestrel", trip=None)
    shown = copy_for(rulebook(), campaign, Plot(campaign.ships[ship], course), everything=False)
    assert shown.route is None and "players do not know" in shown.no_route


def test_the_format_follows_from_the_name_and_the_name_says_whose_it_is():
    assert [format_for(Path(name), "lanes").id for name in ("a.HTML", "a.b.md", "a.csv")] == ["html", "md", "lanes"]
    campaign = world()
    changed(campaign, "campaign", name="../Deep: Run?")
    assert file_name(campaign, FORMATS["md"]) == "Deep Run log (GM's copy).md"
