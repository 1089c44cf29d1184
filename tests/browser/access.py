from axe_playwright_python.sync_playwright import Axe

WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOURS_SETTLED = "() => !document.getAnimations().some((each) => each instanceof CSSTransition)"


def assert_accessible(page):
    """axe finds nothing against WCAG 2.2 AA, in either theme, and nothing scrolls sideways."""
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        page.wait_for_function(COLOURS_SETTLED)
        results = Axe().run(page, options={"runOnly": WCAG_AA, "resultTypes": ["violations"]})
        assert not results.violations_count, f"{page.url} {theme}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
