import os
import shutil
import subprocess

import polib
import pytest
from django.utils import translation

from tests.support.site import MANAGE, ROOT

CATALOGUES = {
    "django": "szpaczki_site/locale/pl/LC_MESSAGES/django.po",
    "djangojs": "games/locale/pl/LC_MESSAGES/djangojs.po",
}


def translations(catalogue):
    return {(e.msgctxt, e.msgid): e.msgstr or e.msgstr_plural for e in catalogue}


@pytest.mark.parametrize("path", CATALOGUES.values())
def test_every_string_is_translated_and_the_compiled_catalogue_is_fresh(path):
    source = polib.pofile(ROOT / path)
    assert [entry.msgid for entry in source if not entry.translated()] == []
    assert translations(polib.mofile(ROOT / path.replace(".po", ".mo"))) == translations(source)


@pytest.mark.skipif(not shutil.which("xgettext") and not os.environ.get("CI"), reason="no gettext")
def test_the_catalogues_hold_exactly_the_strings_in_the_source(tmp_path):
    for folder in ("games", "players", "szpaczki_site", "templates", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "szpaczki_site.settings"}
    subprocess.run([MANAGE[0], "scripts/translate.py"], cwd=tmp_path, env=env, check=True)
    for path in CATALOGUES.values():
        found, kept = (translations(polib.pofile(root / path)) for root in (tmp_path, ROOT))
        assert found == kept, "run scripts/translate.py"


def test_polish_counts_in_three_forms():
    texts = ("It works once, for %(minutes)s minute.", "It works once, for %(minutes)s minutes.")
    with translation.override("pl"):
        words = [translation.ngettext(*texts, count).split()[-1] for count in (1, 2, 5, 12, 22)]
    assert words == ["minutę.", "minuty.", "minut.", "minut.", "minuty."]
