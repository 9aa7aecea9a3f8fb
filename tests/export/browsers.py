"""Chromium and WebKit, driven alike. Each shows the page in a frame, which can be as small as any phone."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

SIZES = {"desktop": (1280, 720), "phone": (375, 667), "sideways": (640, 320)}
PATIENCE = 60  # seconds; only a test that is failing waits this long
_QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
_QUIET += ["--disable-component-update", "--disable-sync", "--disable-dev-shm-usage"]


def _program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"there is no {names[0]} on PATH to open the page with")
    return found


@contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in ["--headless", "--window-size=1400,1000", *_QUIET, *(["--no-sandbox"] if as_root else [])]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver"))) as driver:
        yield driver


@contextmanager
def _screen():
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    program, options = _program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    with _screen() as display:
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=env)) as driver:
            driver.set_window_size(1400, 1000)
            yield driver
