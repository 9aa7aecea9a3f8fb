"""Where the program keeps what is not in any campaign: preferences, recovery files and backups."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """It may not exist yet."""
    chosen = os.environ.get("NAVIGATOR_HOME")
    return Path(chosen) if chosen else user_data_path("starmap-navigator", appauthor=False)
