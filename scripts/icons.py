"""Draws the home screen's icons from the logo."""

from playwright.sync_api import sync_playwright

from tests.support.browser import launch
from tests.support.site import ROOT

FOLDER = ROOT / "szpaczki_site/static/site"
# A phone may cut a maskable icon to any shape, and spares only its middle four fifths.
ICONS = {
    "icon-192": (192, "none", "100%"),
    "icon-512": (512, "none", "100%"),
    "icon-maskable": (512, "#17594f", "76%"),
}
PAGE = """
<body style="margin:0;height:100vh;display:grid;place-items:center;background:{}">
<div style="width:{};line-height:0">{}</div>
"""


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name, (size, background, width) in ICONS.items():
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format(background, width, (FOLDER / "logo.svg").read_text()))
            page.screenshot(path=FOLDER / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
