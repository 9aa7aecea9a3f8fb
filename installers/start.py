"""Where the installed program starts. On Windows the setup file also calls it to offer the `navigator` command."""

import sys
from pathlib import Path

from navigator.cli import main


def set_on_path(wanted: bool) -> None:
    """Done here because NSIS cuts a long PATH short."""
    if sys.platform == "win32":
        import winreg

        folder = str(Path(sys.executable).parent)
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
            try:
                others = winreg.QueryValueEx(key, "Path")[0].split(";")
            except FileNotFoundError:
                others = []
            kept = [one for one in others if one and one.casefold() != folder.casefold()]
            winreg.SetValueEx(key, "Path", 0, winreg.REG_EXPAND_SZ, ";".join(kept + [folder] * wanted))


if sys.argv[1:] in (["--installed"], ["--uninstalling"]):
    set_on_path(sys.argv[1] == "--installed")
else:
    sys.exit(main())
