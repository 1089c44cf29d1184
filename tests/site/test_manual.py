"""The manual says what the code does. Backups and the move to PostgreSQL are run elsewhere."""

import doctest
import json
import re
import subprocess
import sys
import tomllib

import pytest
from django.core.management import get_commands
from packaging.requirements import Requirement

from szpaczki_site.cli import HELP
from tests.support.docs import code_blocks, run_documented
from tests.support.site import ROOT, Site

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def test_the_python_example_runs_without_django():
    (example,) = code_blocks("docs/records.md", "pycon")
    test = doctest.DocTestParser().get_doctest(example, {}, "records.md", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, example.count(">>>"))
    check = "import sys, games.bots, games.engine; sys.exit('django' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check], cwd=ROOT) == 0


@pytest.mark.slow
def test_the_example_record_is_imported_and_exported_as_shown(tmp_path):
    (record,) = code_blocks("docs/records.md", "json")
    (tmp_path / "match.json").write_text(record, encoding="utf-8")
    printed = run_documented("docs/records.md", "The match record", Site(tmp_path))
    assert json.loads(printed) == json.loads(record)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_scripts_and_commands_exist(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in path.read_text(encoding="utf-8").lower()
    for module in re.findall(r"python -m ((?:benchmarks|scripts)[\w.]+)", text):
        assert (ROOT / f"{module.replace('.', '/')}.py").exists(), module
    for script in re.findall(r"\bscripts/[\w/.-]*\w", text):
        assert (ROOT / script).exists(), script
    assert set(re.findall(r"(?:^|[`(])szpaczki (\w+)", text, re.M)) <= set(get_commands())


def test_the_help_lists_real_commands():
    assert set(re.findall(r"^  (\w+)", HELP, re.M)) - set(get_commands()) == {"help"}


def test_every_variable_is_in_the_hosting_page():
    source = (ROOT / "szpaczki_site/settings.py").read_text(encoding="utf-8")
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    variables = re.findall(r'env\.read\(\s*"(\w+)"', source)
    assert len(variables) > 10
    assert [name for name in variables if f"`{name}`" not in manual] == []


def test_the_pins_satisfy_the_declared_dependencies():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lines = re.findall(r"^\w.*", (ROOT / "requirements.txt").read_text(), re.M)

    def here(requirements):
        return [r for r in map(Requirement, requirements) if not r.marker or r.marker.evaluate()]

    pins = {pin.name: str(pin.specifier).removeprefix("==") for pin in here(lines)}
    assert [r.name for r in here(declared) if pins[r.name] not in r.specifier] == []
