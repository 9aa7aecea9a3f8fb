"""Chromium and WebKit, driven alike. Each shows the page in a frame, which can be as small as any phone."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

SIZES = {"desktop": (1280, 720), "phone": (375, 667), "small": (320, 568), "sideways": (640, 320)}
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


class Reader:
    """One page, opened from its file in a frame of a device's size."""

    def __init__(self, driver, path, device="desktop", address=""):
        self.driver, (self.width, height) = driver, SIZES[device]
        frame = f'<iframe src="{path.name}{address}" width={self.width} height={height} style="border:0"></iframe>'
        (holder := path.with_name(f"{secrets.token_hex(4)}.html")).write_text(f'<body style="margin:0">{frame}')
        driver.get(holder.as_uri())
        driver.switch_to.frame(0)
        self.until(lambda: self.run("return Boolean(globalThis.starmap)"))
        self.run("window.faults = []; addEventListener('error', (event) => faults.push(event.message))")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, test):
        return WebDriverWait(self.driver, PATIENCE, 0.02).until(lambda _: test())

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector="#content"):
        return self.run("return document.querySelector(arguments[0]).textContent.replaceAll('\\n', '')", selector)

    def chart(self, expression):
        """Once the map has been drawn as it now is."""
        return self.run(f"const {{ chart, campaign }} = starmap; chart.draw(); return {expression}")

    def labels(self):
        return self.chart("chart.labels.placed.map(({ text }) => text)")

    def pixel(self, world):
        (x, y), box = self.chart(f"chart.camera.pixel({list(world)})"), self.one("#map").rect
        return x + box["x"], y + box["y"]

    def mouse(self, pixel):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*map(round, pixel))
        return actions

    def tap(self, world):
        actions = self.mouse(self.pixel(world))
        actions.pointer_action.click()
        actions.perform()
        self.until(lambda: "untouchable" not in self.one("#panel").get_attribute("class"))

    def press(self, words):
        find = """return [...document.querySelectorAll('button, summary')].find((one) =>
            one.getClientRects().length && (one.textContent.trim() || one.ariaLabel || '').startsWith(arguments[0]))"""
        button = self.until(lambda: self.run(find, words))
        self.run("arguments[0].scrollIntoView({ block: 'center' })", button)
        button.click()

    def keys(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def find(self, text):
        self.type("#search", text)
        self.until(lambda: self.one("[role=option]")).click()

    def type(self, selector, text):
        """As pasting would: WebKit's driver types only what an English keyboard has."""
        self.run("arguments[0].scrollIntoView({ block: 'center' })", box := self.one(selector))
        box.click()
        self.run("arguments[0].select(); document.execCommand('insertText', false, arguments[1])", box, text)
