"""Wraps the frozen program as a Windows setup file, a Debian package or a macOS disk image."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from tenacity import Retrying, stop_after_attempt, wait_fixed

from installers import DIST, HERE, NAME, ROOT, SLUG, SUMMARY
from navigator import __version__
from navigator.cli.libraries import PACKAGES

_ALSO_NEEDED = [
    *("libstdc++6", "libgssapi-krb5-2", "libbrotli1", "libzstd1"),
    *("libsqlite3-0", "libbz2-1.0", "liblzma5", "libuuid1", "zlib1g"),  # for Python's own modules
    *("libwayland-client0", "libwayland-cursor0", "libwayland-egl1"),
    "ca-certificates",  # for posting to Discord
]
_SOURCES = {"makensis": "NSIS (Debian's nsis, or nsis.sourceforge.io)", "dpkg-deb": "dpkg", "hdiutil": "macOS"}


def find(tool: str) -> str:
    nsis = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # its own setup leaves it off the PATH
    if found := shutil.which(tool) or shutil.which(tool, path=nsis):
        return found
    sys.exit(f"Building this installer needs {tool}, which comes with {_SOURCES[tool]}.")


def setup_file(makensis: str, folder: Path) -> Path:
    made = DIST / f"{SLUG}-{__version__}-setup.exe"
    facts = {"NAME": NAME, "SLUG": SLUG, "VERSION": __version__, "BUILD": folder, "OUT": made}
    # NSIS on Windows makes only 32-bit setup files, which a 64-bit Wine cannot run; Debian's makes both.
    target = "x86-unicode" if sys.platform == "win32" else "amd64-unicode"
    defines = [f"-D{name}={value}" for name, value in facts.items()]
    subprocess.run([makensis, "-V2", f"-XTarget {target}", *defines, HERE / "windows.nsi"], check=True)
    return made


def debian_package(dpkg_deb: str, folder: Path) -> Path:
    machine = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    made, tree = DIST / f"{SLUG}_{__version__}_{machine}.deb", folder / "tree"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(folder / SLUG, tree / "opt" / SLUG, symlinks=True)
    control = {
        "Package": SLUG,
        "Version": __version__,
        "Architecture": machine,
        "Maintainer": f"{NAME} maintainers",
        "Section": "games",
        "Installed-Size": sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
        "Depends": ", ".join([f"libc6 (>= {platform.libc_ver()[1]})", *PACKAGES, *_ALSO_NEEDED]),
        "Description": SUMMARY,
    }
    files = {
        "DEBIAN/control": "".join(f"{name}: {value}\n" for name, value in control.items()).encode(),
        f"usr/share/applications/{SLUG}.desktop": (HERE / "linux.desktop").read_bytes(),
        f"usr/share/mime/packages/{SLUG}.xml": (HERE / "linux-file-type.xml").read_bytes(),
        f"usr/share/icons/hicolor/scalable/apps/{SLUG}.svg": (ROOT / "resources" / "icon.svg").read_bytes(),
        f"usr/share/doc/{SLUG}/copyright": (folder / "LICENCES.txt").read_bytes(),
    }
    for name, data in files.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_bytes(data)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/navigator").symlink_to(f"/opt/{SLUG}/navigator")
    # The usual level of compression takes minutes, where this takes seconds.
    subprocess.run([dpkg_deb, "--root-owner-group", "-Zxz", "-z1", "--build", tree, made], check=True)
    return made


def disk_image(hdiutil: str, folder: Path) -> Path:
    made, tree = DIST / f"{SLUG}-{__version__}-{platform.machine()}.dmg", folder / "tree"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(folder / f"{NAME}.app", tree / f"{NAME}.app", symlinks=True)
    shutil.copy(folder / "LICENCES.txt", tree)
    (tree / "Applications").symlink_to("/Applications")
    command = [hdiutil, "create", "-ov", "-format", "ULMO", "-volname", NAME, "-srcfolder", str(tree), str(made)]
    # It fails now and then with "Resource busy", while the system is still looking at the new files.
    Retrying(stop=stop_after_attempt(5), wait=wait_fixed(10), reraise=True)(subprocess.run, command, check=True)
    return made


WRAPPERS = {"win32": (setup_file, "makensis"), "linux": (debian_package, "dpkg-deb"), "darwin": (disk_image, "hdiutil")}
