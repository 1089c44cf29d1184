"""Takes the README's picture: one real match, on a desktop and on a child's phone."""

import base64
import os

import django
from django.conf import settings
from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browser import launch
from tests.support.site import ROOT, Site

# Three hands, then the table.
DECK = "KS 8S 9D JH  4S 9H QD JC  6D TS QH 3C  2D 5H 7C TD"
SHEET = """
<body style="margin:0;display:flex;gap:28px;align-items:center;padding:24px">
<img src="data:image/png;base64,{}" height="640" style="border-radius:18px">
<img src="data:image/png;base64,{}" height="640" style="border-radius:30px;border:10px solid #224">
"""


def sit(browser: Browser, url: str, session: str, width: int, language: str) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": 640}, locale=language, reduced_motion="reduce"
    )
    page.context.add_cookies(
        [{"name": "sessionid", "value": session, "domain": "127.0.0.1", "path": "/"}]
    )
    page.goto(url)
    return page


def main() -> None:
    # The tests' settings keep their data in a temporary folder.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.support.matches import player, session_of, start_match

    with Site(settings.DATA_DIR) as site, sync_playwright() as playwright:
        mama = player("Mama", picture="fox")
        child = player("Staś", parent=mama, picture="frog", light_captures=True)
        url = site.url + start_match(mama, child, bots=["owl"], deck=DECK).get_absolute_url()
        browser = launch(playwright)
        desktop = sit(browser, url, session_of(mama), 1040, "en")
        phone = sit(browser, url, session_of(child), 360, "pl")
        desktop.click('[data-card="KS"]')
        desktop.click('[data-action="play"]')
        phone.wait_for_selector('.on-turn [data-card="KS"]')
        for card in ("4S", "2D", "5H"):
            phone.click(f'[data-card="{card}"]')

        shots = (page.screenshot(animations="disabled") for page in (desktop, phone))
        sheet = browser.new_page(viewport={"width": 1496, "height": 708})
        sheet.set_content(SHEET.format(*(base64.b64encode(shot).decode() for shot in shots)))
        sheet.screenshot(path=ROOT / "docs/table.png", omit_background=True)


if __name__ == "__main__":
    main()
