"""A week's changes in the GM's folder of notes reach the players' link, marked as new, with no retyping."""

from navigator.cli import main
from navigator.files.saving import load, save
from navigator.link.address import LOOPBACK
from navigator.link.standby import Standby
from navigator.players.handouts import record_handout
from navigator.rulesets import rulebook
from tests.files.importers.maps import written
from tests.link.sockets import Browser
from tests.players.world import world


def test_a_weeks_changes_arrive_marked_as_new(tmp_path):
    lore, path = tmp_path / "lore", tmp_path / "game.starmap"
    written(lore, "Veyra.md", "The duke is a CHANGELING.\n## For players\nGrain is cheap.")
    written(lore, "Oss.md", "A PLOT.\n## For players\nA quiet port.")
    save(world(), path)
    read = ["import", str(lore), "--into", str(path)]
    assert main(read) == 0
    (campaign := load(path)).apply(record_handout(campaign))
    save(campaign, path)

    standby = Standby(rulebook(), path, LOOPBACK, 0, print)
    phone = Browser(standby.address.url(f"http://{LOOPBACK}:{standby.port}"), pump=standby.look)
    try:
        assert not phone.named("Veyra").get("new")
        written(
            lore,
            "Veyra.md",
            "The duke is a CHANGELING.\n## For players\nRiots! Try [[Quill]], or ask [[Oss|next door]].",
        )
        written(lore, "Oss.md", "A deeper PLOT.\n## For players\nA quiet port.")
        written(lore, "Quill.md", "---\nx: 4\ny: 4\nlanes: [Veyra]\n---\n> [!players]\n> Ice mines.")
        assert main(read) == 0
        quill = phone.until(lambda: phone.named("Quill"))
        veyra = phone.named("Veyra")
        assert quill["new"] and veyra["new"] and not phone.named("Oss").get("new")
        assert f'Try <a href="#{quill["key"]}">Quill</a>' in veyra["html"] and "Grain" not in veyra["html"]
        assert not [word for word in ("CHANGELING", "PLOT", "lore") if word in str(phone.heard)]
    finally:
        phone.close()
        standby.close()
