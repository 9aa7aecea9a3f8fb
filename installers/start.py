"""Where the installed program starts. On Windows the setup file also calls it to offer the `navigator` command."""

import os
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


def suit_the_system() -> None:
    """Puts right two things that freezing gets wrong."""
    if sys.platform == "linux":
        # A browser or cloudflared started from here must load the system's libraries, and not the ones in this folder.
        os.environ.pop("QT_PLUGIN_PATH", None)
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    if sys.platform == "darwin":
        # Python would look for certificates where the machine that built it kept them, and so distrust Discord.
        os.environ.setdefault("SSL_CERT_FILE", "/etc/ssl/cert.pem")


if sys.argv[1:] in (["--installed"], ["--uninstalling"]):
    set_on_path(sys.argv[1] == "--installed")
else:
    suit_the_system()
    sys.exit(main())
