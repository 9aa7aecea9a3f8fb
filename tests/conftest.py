import os
import time
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # off screen, Qt does not look for Windows' fonts
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(__file__).parents[1] / "resources" / "fonts"))

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--slow-jobs", action="store_true", help="make all background work outlast the window's patience")


@pytest.fixture(autouse=True)
def slow_jobs(request, monkeypatch):
    """On a busy machine any job may be late, so no test may count on one that ends at once."""
    if request.config.getoption("--slow-jobs"):
        from navigator.ui.jobs import Job

        run = Job.run
        monkeypatch.setattr(Job, "run", lambda job: (time.sleep(0.06), run(job)))


@pytest.fixture(autouse=True)
def repeatable_ids(request, monkeypatch):
    """A random id now and then spells a short name that a test looks for, or sorts records another way."""
    ids = SimpleNamespace(token_bytes=Random(request.node.nodeid).randbytes)
    monkeypatch.setattr("navigator.campaign.records.secrets", ids)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep preferences, recovery files and backups out of the real user's folders."""
    monkeypatch.setenv("NAVIGATOR_HOME", str(tmp_path / "navigator-home"))
