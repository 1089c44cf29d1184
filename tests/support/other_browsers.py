"""Debian's WebKit and Firefox through Selenium, on a virtual screen of their own."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from selenium import webdriver
from selenium.common import WebDriverException

from .parts import program
from .site import wait_until

_FIREFOX_STAYS_HOME = {
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
    # Selenium turns this delay off, but players have it.
    "network.websocket.delay-failed-reconnects": True,
}


def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    for name, value in _FIREFOX_STAYS_HOME.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def _webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


@contextmanager
def _virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def launch(name):
    env = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with (
        _virtual_screen() as display,
        patch.dict(os.environ, env, DISPLAY=display),
        {"firefox": _firefox, "webkit": _webkit}[name]() as driver,
    ):
        # As narrow as both can be.
        driver.set_window_size(500, 800)
        yield Window(driver)


class Window:
    """Finding waits, as WebKit's ``get`` returns before a page's modules have run."""

    def __init__(self, driver):
        self.driver = driver

    def log_in(self, url, session):
        self.driver.get(f"{url}/healthz")
        self.driver.add_cookie({"name": "sessionid", "value": session})

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def retry(self, action, seconds=30):
        def attempt():
            try:
                return action()
            except WebDriverException:
                return None

        return wait_until(attempt, seconds)

    def find(self, selector, seconds=30):
        return self.retry(lambda: [e for e in self.all(selector) if e.is_displayed()], seconds)[0]

    def tap(self, selector):
        self.retry(lambda: self.find(selector).click() or True)

    def box(self, selector):
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        return self.driver.execute_script(script, self.find(selector))

    def play(self, move):
        card, *taken = move.replace("x", "+").split("+")
        self.tap(f'.on-turn [data-zone="hand"] [data-card="{card}"]')
        for other in taken:
            if self.all(f'[data-card="{other}"][aria-pressed="false"]'):
                self.tap(f'[data-card="{other}"]')
        self.tap('[data-action="play"][aria-disabled="false"]')
