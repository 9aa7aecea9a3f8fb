"""Where the files shipped with the program are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def bundled(folder: str, *parts: str) -> Path:
    """A path under `resources` or `docs`: inside the package in a wheel, beside it in a checkout."""
    installed = _PACKAGE / "_bundled" / folder  # both keep their names, since the manual links to the resources
    return (installed if installed.is_dir() else _PACKAGE.parent / folder).joinpath(*parts)
