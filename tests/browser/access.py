from axe_playwright_python.sync_playwright import Axe

WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOURS_SETTLED = "() => !document.getAnimations().some((each) => each instanceof CSSTransition)"
ILLEGIBLE = """() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, element] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    const unseen = !element.checkVisibility({ visibilityProperty: true });
    if (!text || unseen || element.closest(".visually-hidden, .flights")) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    const { left, right } = element.getBoundingClientRect();
    if (size < 11.95) faults.push(`${size} px: ${text}`);
    const outside = left < -1 || right > innerWidth + 1;
    if (outside && !element.closest(".clipped")) faults.push(`off the screen: ${text}`);
  }
  return faults;
}"""


def assert_accessible(page):
    """axe finds nothing against WCAG 2.2 AA, in either theme, and the page is legible."""
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        page.wait_for_function(COLOURS_SETTLED)
        results = Axe().run(page, options={"runOnly": WCAG_AA, "resultTypes": ["violations"]})
        assert not results.violations_count, f"{page.url} {theme}\n{results.generate_report()}"
    assert_legible(page)


def assert_legible(page):
    """Nothing scrolls sideways or runs off the screen, and no text is under 12 px."""
    faults = page.evaluate(ILLEGIBLE)
    assert not faults, (page.url, faults)
