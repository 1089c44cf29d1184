"""Real WebKit and Firefox. Run them by name: scripts/test tests/other_browsers"""
