"""What can be checked of the installers without building one."""

import re

from installers import HERE
from installers.notices import libraries, notice_of


def test_every_library_has_its_licence_and_so_do_the_libraries_that_it_needs():
    notices = {library.name.lower(): notice_of(library) for library in libraries()}
    assert {"aiohttp", "yarl", "multidict", "frozenlist", "idna", "soupsieve"} <= set(notices)
    # Qt's wheels only name their licence, whose text is kept in installers/licences.
    named_only = {name for name, notice in notices.items() if len(notice) < 500}
    assert named_only <= {"pyside6_essentials", "pyside6-essentials", "shiboken6"}
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in (HERE / "licences" / "LGPL-3.0.txt").read_text("utf-8")


def test_the_setup_script_names_its_files_with_backslashes():
    """NSIS on Windows splits a path at nothing else, and a build on Linux would not show it."""
    paths = re.findall(r'"(\$\{BUILD\}[^"]*)"', (HERE / "windows.nsi").read_text("utf-8"))
    assert paths and not any("/" in path for path in paths)
