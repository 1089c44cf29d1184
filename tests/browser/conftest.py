import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import HOME_NAME, find_chromium, launch
from tests.support.matches import session_of

PHONE = (360, 640)

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("NO BROWSER: install Chromium, or set CHROMIUM to its path, to run these tests")
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def device(browser, site):
    """Opens a page in a browser of its own, logged in as a player or a name if one is given.

    Its origin is not secure. A script error or a breach of the content policy fails the test.
    """
    contexts, faults = [], []

    def make(who=None, path=None, size=PHONE, **options):
        origin = f"http://{HOME_NAME}:{site.port}"
        viewport = {"width": size[0], "height": size[1]}
        defaults = {"locale": "en", "reduced_motion": "reduce"}
        context = browser.new_context(base_url=origin, viewport=viewport, **defaults | options)
        contexts.append(context)
        if who:
            context.add_cookies([{"name": "sessionid", "value": session_of(who), "url": origin}])
        page = context.new_page()
        if "reduced_motion" not in options:
            # Painting every frame of every capture, with no GPU, would take most of the time.
            context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 50})
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        if path:
            page.goto(path)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []
