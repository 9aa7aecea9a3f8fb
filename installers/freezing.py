"""The one description of the installed program, for every system: what PyInstaller takes in and leaves out."""

import re
import sys
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from installers import HERE, NAME, ROOT, SLUG
from installers.notices import libraries, write_notices
from navigator import __version__

_UNUSED_MODULES = ["tkinter", "qtawesome", "qtpy", "readline"]
_UNUSED_FILES = re.compile(
    r"opengl32sw|/translations/|Qt6?(Quick|Qml|Pdf|VirtualKeyboard|EglFS)|/tls/|/networkinformation/|/egldevice"
    r"|qpdf|virtualkeyboard|qgtk3|libgtk|libgdk|pyqtgraph/examples"
    r"|/plugins/generic/|libq(eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc)"  # for devices with no desktop
    # Windows has its own, and a build under Wine would find stand-ins.
    r"|^(icuuc|mscms|bcryptprimitives|ucrtbase|api-ms-win.*)\.dll$",
    re.IGNORECASE,
)
_CAMPAIGN = "org.starmap-navigator.campaign"
_MAC = {
    "CFBundleShortVersionString": __version__,
    "LSMinimumSystemVersion": "14.4",  # Qt 6.12 is built for it, though its wheel's name says 14.0
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner", "LSItemContentTypes": [_CAMPAIGN]}
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _CAMPAIGN,
            "UTTypeDescription": "Star-map campaign",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["starmap"]},
        }
    ],
}


def freeze(folder: Path) -> None:
    import PyInstaller.__main__

    folder.mkdir(parents=True, exist_ok=True)
    _draw_icons(folder)
    write_notices(folder / "LICENCES.txt")
    spec = folder / "program.spec"
    spec.write_text("from installers.freezing import describe\ndescribe(SPECPATH)\n")
    PyInstaller.__main__.run([str(spec), "-y", "--distpath", str(folder), "--workpath", str(folder / "work")])


def describe(spec_folder: str) -> None:
    """PyInstaller calls this. Windows needs two programs, since one with a console would always open it."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis
    from PyInstaller.utils.hooks import collect_data_files

    folder = Path(spec_folder)
    icons = find_spec("qtawesome")
    assert icons and icons.origin
    fonts = Path(icons.origin).with_name("fonts")
    found: Any = Analysis(
        [str(HERE / "start.py")],
        pathex=[str(ROOT)],
        hiddenimports=[*_our_modules(), "anyascii._data"],  # commands, rulesets and its tables are imported by name
        excludes=[*_UNUSED_MODULES, *_undeclared_modules()],
        datas=[
            (str(ROOT / "resources"), "navigator/_bundled/resources"),
            (str(ROOT / "docs"), "navigator/_bundled/docs"),
            (str(folder / "LICENCES.txt"), "."),
            *((str(path), "qtawesome/fonts") for path in fonts.glob("phosphor-*")),
            *collect_data_files("anyascii"),
        ],
    )
    if sys.platform == "linux":  # the package depends on the system's own, which match its drivers and fonts
        found.exclude_system_libraries(["libssl*", "libcrypto*", "libffi*"])
    code, icon = PYZ(found.pure), str(folder / "icon.ico")
    names = {"navigator": True} if sys.platform == "linux" else {"navigator": True, NAME: False}
    programs = [
        EXE(
            code,
            found.scripts,
            exclude_binaries=True,
            name=name,
            console=console,
            icon=icon if sys.platform == "win32" else None,
        )
        for name, console in names.items()
    ]
    kept = [one for one in (*found.binaries, *found.datas) if not _UNUSED_FILES.search(Path(one[0]).as_posix())]
    collected = COLLECT(*programs, kept, name=SLUG)
    if sys.platform == "darwin":
        from PyInstaller.building.osx import BUNDLE

        facts = _MAC | {"CFBundleExecutable": NAME, "LSBackgroundOnly": False}
        BUNDLE(
            collected,
            name=f"{NAME}.app",
            icon=str(folder / "icon.png"),
            bundle_identifier=f"org.{SLUG}",
            info_plist=facts,
        )


def _our_modules() -> list[str]:
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "navigator").rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


def _undeclared_modules() -> list[str]:
    """Libraries use what else they find installed, such as test tools, whose licences the package does not carry."""
    declared = {library.name for library in libraries()}
    return [
        name for name, owners in packages_distributions().items() if declared.isdisjoint(owners) and name != "navigator"
    ]


def _draw_icons(folder: Path) -> None:
    from PIL import Image
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    from navigator.render.print.pictures import start_qt

    start_qt()
    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(folder / "icon.png"))
    Image.open(folder / "icon.png").save(folder / "icon.ico")
