import shutil
import subprocess
import sys

from tests.support.site import ROOT


def test_a_failed_install_shows_pips_reason(tmp_path):
    (tmp_path / "scripts").mkdir()
    prepare = shutil.copy(ROOT / "scripts/prepare.py", tmp_path / "scripts")
    (tmp_path / "wrong.txt").write_text("--no-index\nszpaczki-nothing==1\n")
    result = subprocess.run([sys.executable, prepare, "wrong.txt"], capture_output=True, text=True)
    assert "No matching distribution found for szpaczki-nothing" in result.stderr
    assert "network" not in result.stderr
