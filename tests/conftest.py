import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # off screen, Qt does not look for Windows' fonts
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(__file__).parents[1] / "resources" / "fonts"))

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep preferences, recovery files and backups out of the real user's folders."""
    monkeypatch.setenv("NAVIGATOR_HOME", str(tmp_path / "navigator-home"))
