"""The licences of all that an installer carries, gathered from the installed libraries themselves."""

import json
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

from installers import HERE, NAME, ROOT

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_OPENING = f"""{NAME} carries the libraries below, each under its own licence.

Qt, PySide6 and Shiboken are used under the GNU LGPL, version 3. They are separate files in this folder, and you
may replace them with your own builds. Their source is at https://download.qt.io/official_releases/.
Qt itself carries ICU, FreeType, HarfBuzz, PCRE2, zlib, double-conversion, libjpeg-turbo, libpng, libtiff and libwebp,
and smaller parts, whose licences are at the end. Qt's own list is at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
This software is based in part on the work of the Independent JPEG Group, and in part on the work of the FreeType Team
(https://freetype.org).
GEOS, which Shapely carries, is used under the GNU LGPL, version 2.1. It too is in separate files that you may replace.
Its source is at https://libgeos.org.
The icons are Phosphor's (phosphoricons.com, MIT licence), as QtAwesome ships them.
Python brings OpenSSL (Apache 2.0, from version 3), libffi, Expat, libmpdec, mimalloc, SQLite, bzip2, XZ and zlib.
On Windows it also brings Microsoft's Visual C++ runtime, and the setup file is made with NSIS (zlib licence).

Cepheus Engine and Samardan Press are the trademarks of Jason "Flynn" Kemp. This program is not affiliated with
Jason "Flynn" Kemp or Samardan Press.
"""


def write_notices(path: Path) -> None:
    parts = [_OPENING, *(f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text}" for title, text in _notices())]
    path.write_text("\n\n".join(parts), encoding="utf-8")


def libraries() -> list[Distribution]:
    """Those that the project declares, and all that they need in turn."""
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    found: dict[str, Distribution] = {}
    while wanted:
        need = Requirement(wanted.pop())
        if need.marker and not need.marker.evaluate({"extra": ""}):
            continue
        if (library := distribution(need.name)).name not in found:
            found[library.name] = library
            wanted += library.requires or []
    return sorted(found.values(), key=lambda library: library.name.lower())


def notice_of(library: Distribution) -> str:
    """The licence files that it ships, or else the licence that it names."""
    files = [one for one in library.files or () if _LICENCE.search(one.name) and one.suffix not in (".py", ".pyc")]
    stated = library.metadata.get_all("License-Expression") or library.metadata.get_all("License") or []
    texts = [_text(Path(one.locate())) for one in files] or stated
    return "\n".join([*texts, *_rust_crates(library)])


def _notices() -> Iterator[tuple[str, str]]:
    homes = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    python = [path for home in homes for path in home.glob("LICENSE*.txt")]
    yield f"Python {sys.version.split()[0]}", "\n".join(map(_text, python)) or "https://docs.python.org/3/license.html"
    yield "Inter", _text(ROOT / "resources" / "fonts" / "OFL.txt")
    for library in [*libraries(), distribution("pyinstaller")]:
        yield f"{library.name} {library.version}", notice_of(library)
    for path in sorted((HERE / "licences").iterdir()):  # Python and the wheels of Qt and QtAwesome lack these
        yield path.stem, _text(path)


def _rust_crates(library: Distribution) -> Iterator[str]:
    """A library written in Rust has others compiled into it, which only its bill of materials names."""
    for file in library.files or ():
        if file.name.endswith(".cyclonedx.json"):
            for crate in json.loads(file.read_text("utf-8")).get("components", ()):
                if crate.get("scope") == "required":
                    terms = ", ".join(one.get("expression", "") for one in crate.get("licenses", ()))
                    authors = crate.get("author", "its authors")
                    yield f"It includes {crate['name']} {crate['version']}, by {authors}, under {terms}."


def _text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
