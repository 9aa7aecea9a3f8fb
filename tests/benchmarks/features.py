"""Each feature of an evening, once, on a campaign of the usual size and on one ten times as large.

A figure is milliseconds of processor time. In the window it is that of every thread until all is quiet again, with
the player window open. On the command line it is that of the whole process, start-up included.
"""

import resource
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from navigator.campaign.records import Encounter
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import location_of
from navigator.document.document import Document
from navigator.document.home import home
from navigator.export.page.keys import key_of
from navigator.files.format import encode
from navigator.generate.replacement import replace_interior
from navigator.homebrew.files import preset, rule_text
from navigator.link import opening
from navigator.play import fights
from navigator.play.mission_control import MissionControl
from tests.benchmarks.season import after_a_season, by_distance
from tests.benchmarks.window import desk_on
from tests.export.browsers import Reader, chromium
from tests.link.sockets import Browser

SIZES = (40, 400)


class Evening:
    def __init__(self, systems):
        self.systems = systems
        self.figures = {}
        self.folder = home() / str(systems)
        (self.folder / "notes").mkdir(parents=True)
        campaign = after_a_season(systems)
        self.near = by_distance(campaign)
        self.path = self.folder / "season.starmap"
        self.path.write_bytes(encode(campaign))
        rows = (f"Star {n},{n % 20},{n // 20},Star {n // 2},{n * 7919}" for n in range(systems))
        (self.folder / "stars.csv").write_text("\n".join(["Name,X,Y,Links,Population", *rows]))
        for one in campaign.systems.values():
            note = f"---\nruler: Regent of {one.name}\n---\nA secret.\n\n## For players\nA busy port.\n"
            (self.folder / "notes" / f"{one.name}.md").write_text(note)
        (self.folder / "rule.toml").write_text(rule_text(replace(preset("cepheus"), id="mine")))
        self.desk = None

    @contextmanager
    def timing(self, name):
        self._until_quiet()
        began = time.process_time()
        yield
        self._until_quiet()
        self.figures[f"{name}_{self.systems}_ms"] = (time.process_time() - began) * 1000

    def _until_quiet(self):
        """Until a tenth of a second has passed with next to nothing done."""
        self.desk.settle()
        while True:
            began = time.process_time()
            for _ in range(5):
                time.sleep(0.02)
                QApplication.processEvents()
            if time.process_time() - began < 0.004:
                return

    def in_dialog(self, open_it, name, act=lambda dialog: dialog.reject()):
        def look():
            dialog = QApplication.activeModalWidget()
            if type(dialog).__name__ == name and not getattr(dialog, "busy", False):
                timer.stop()
                act(dialog)

        timer = QTimer(interval=20)
        timer.timeout.connect(look)
        timer.start()
        open_it()
        assert not timer.isActive(), f"no {name} opened"
        self.desk.activate()

    def in_the_window(self):
        self.desk = desk_on(Document.open(self.path))
        self.desk.window.resize(1366, 768)
        self.desk.window.screens.open_window().resize(1280, 720)
        self.desk.window.set_motion(False)
        self.desk.key("1")
        for part in (self.questions, self.a_mission, self.systems_inside, self.files, self.the_link, self.the_clock):
            part()
        self.desk.close()

    def questions(self):
        desk = self.desk
        names = [one.name for one in self.near]
        with self.timing("compare_three"):
            desk.plot_to(" or ".join(names[5:8]))
        assert len(desk.plotter.options) == 3
        desk.key("Esc")
        with self.timing("nearest"):
            desk.plot_to("nearest Shipyard")
        desk.plot_to(", ".join(names[:4]) + f" and {names[4]}")
        with self.timing("best_order_of_five"):
            desk.press("Best order")
        desk.plot_to(names[5])
        with self.timing("leave_later"):
            desk.plotter.leave_at(desk.campaign.settings.clock + 240)
        desk.key("Esc")

    def a_mission(self):
        desk = self.desk
        control = MissionControl(desk.window.on_air)
        for step in (control.prepare, control.put_away, control.begin):
            with self.timing(f"mission_{step.__name__}"):
                step(desk.campaign.missions["mission0"])
        entries = len(desk.campaign.log)
        with self.timing("roll"):
            desk.runner.go("all", confirmed=True)
        assert len(desk.campaign.log) > entries, desk.window.map.message.text()
        with self.timing("undo"):
            desk.key("Ctrl+Z")
        met = Encounter(id="met", name="Raiders", group=("raider",) * 4, state="met", ship=desk.ship.id)
        desk.session.put("Meet", met)
        with self.timing("sheet_open"):
            desk.session.record(fights.opened(desk.campaign, met))
        with self.timing("sheet_entry"):
            desk.press("Raider 1 destroyed")
        with self.timing("sheet_end"):
            desk.press("End")
        with self.timing("debrief"):
            control.finish(desk.campaign.missions["mission0"])
        assert desk.campaign.missions["mission0"].state == "done"
        with self.timing("recap"):
            self.in_dialog(desk.window.show_recap, "RecapDialog")

    def systems_inside(self):
        desk = self.desk
        system = self.near[6].id
        with self.timing("generate_system"):
            desk.session.apply(replace_interior(desk.campaign, system, "again", desk.session.rulebook.schemas))
            desk.session.enter(system)
        planets = [one for one in places_in(desk.campaign, system) if one.orbit and one.orbit.radius and not one.parent]
        desk.runner.place(location_of(planets[0]))
        desk.plotter.aim(location_of(planets[-1]))
        strip = desk.window.system_bar.time
        with self.timing("look_ahead"):
            strip.slider.setValue(300)
        with self.timing("launch_windows"):
            desk.press("Launch windows")
        assert strip.chart.windows
        desk.key("Esc")
        desk.key("1")

    def files(self):
        desk = self.desk
        files = desk.window.files
        with self.timing("save"):
            assert files.save()
        with self.timing("export_dialog"):
            self.in_dialog(files.export, "ExportDialog")

        def export_each(dialog):
            for format, name in (("md", "log.md"), ("notes", "linked"), ("foundry", "scene.json"), ("html", "a.html")):
                with self.timing(f"export_{format}"):
                    dialog.formats.setCurrentIndex(dialog.formats.findData(format))
                    assert dialog.export_to(self.folder / name)
            dialog.reject()

        self.in_dialog(files.export, "ExportDialog", export_each)
        with self.timing("import_table"):
            self.in_dialog(lambda: files.import_maps([self.folder / "stars.csv"]), "ImportDialog")
        with self.timing("import_notes"):
            self.in_dialog(
                lambda: files.import_maps([self.folder / "notes"]), "NotesDialog", lambda it: it.take.click()
            )
        with self.timing("rule_editor"):
            self.in_dialog(desk.window.edit_rule, "RuleEditor")

    def the_link(self):
        desk = self.desk
        with self.timing("link_first_load"):
            desk.window.link.share()
            desk.window.link.dialog.hide()
            phone = Browser(desk.window.link.host.urls()[-1], "Ann", QApplication.processEvents)
            phone.until(lambda: phone.map)
        desk.activate()
        system = desk.campaign.systems[self.near[9].id]
        with self.timing("link_trip"):
            assert "problem" not in phone.ask("plan", ship=key_of(desk.ship.id), to=key_of(system.id))
        with self.timing("link_edit"):
            desk.session.put("Describe", replace(system, description="Under new rule."))
        with self.timing("link_reveal"):
            desk.session.put("Reveal", replace(desk.campaign.systems[self.near[-1].id], known="charted"))
        phone.until(lambda: phone.named(self.near[-1].name))
        phone.close()
        desk.window.link.close()

    def the_clock(self):
        desk = self.desk
        desk.runner.advance("hour")
        for name, hours in (("hour", 1), ("week", 168)):
            with self.timing(f"clock_{name}"):
                desk.runner.advance_to(until := desk.campaign.settings.clock + hours)
            assert desk.campaign.settings.clock == until

    def on_the_command_line(self):
        names = [one.name for one in self.near]
        stops = [part for name in names[:4] for part in ("--via", name)]
        commands = {
            "info": ["info", self.path],
            "nearest": ["route", self.path, "--to", "Shipyard=yes"],
            "best_order_of_five": ["route", self.path, *stops, "--to", names[4], "--any-order"],
            "leave_later": ["route", self.path, "--to", names[5], "--depart", "10 d"],
            "fly": ["fly", self.path, "--to", names[5], "--seed", "1"],
            "recap": ["export", self.path, "--what", "recap", "--out", "recap.md"],
            "export_md": ["export", self.path, "--out", "log2.md"],
            "export_notes": ["export", self.path, "--what", "notes", "--out", "linked2"],
            "export_foundry": ["export", self.path, "--what", "foundry", "--out", "scene2.json"],
            "export_html": ["export", self.path, "--out", "page.html"],
            "generate_system": ["generate", "--into", self.path, "--system", names[6], "--replace", "--out=g.starmap"],
            "import_table_and_rule": ["import", "stars.csv", "--ruleset", "rule.toml", "--out", "t.starmap"],
            "import_notes": ["import", "notes", "--into", self.path, "--out", "n.starmap"],
        }  # fmt: skip
        for name, arguments in commands.items():
            began = _children_seconds()
            run = subprocess.run([sys.executable, "-m", "navigator", *arguments], cwd=self.folder, capture_output=True)
            assert not run.returncode, run.stderr
            self.figures[f"cli_{name}_{self.systems}_ms"] = (_children_seconds() - began) * 1000

    def in_the_page(self, driver):
        """These are by the browser's own clock."""
        reader = Reader(driver, self.folder / "page.html", "phone")
        loaded = reader.run("return performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd")
        drawn = reader.run("const began = performance.now(); starmap.chart.draw(); return performance.now() - began")
        self.figures |= {f"page_open_{self.systems}_ms": loaded, f"page_frame_{self.systems}_ms": drawn}


def _children_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure():
    application = QApplication([])
    opening.USUAL_PORT = 0
    evenings = [Evening(systems) for systems in SIZES]
    for evening in evenings:
        evening.on_the_command_line()
        evening.in_the_window()
    if shutil.which("chromedriver"):
        with chromium() as driver:
            for evening in evenings:
                evening.in_the_page(driver)
    application.quit()
    return dict(sorted(pair for evening in evenings for pair in evening.figures.items()))
