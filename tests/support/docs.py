"""Runs the manual's own commands, so that they cannot go stale."""

import re
import shlex
import subprocess

from .site import ROOT, Site


def code_blocks(page: str, language: str, heading: str = "") -> list[str]:
    text = (ROOT / page).read_text(encoding="utf-8")
    if heading:
        text = re.split(r"\n##+ ", text.split(f"# {heading}\n")[1])[0]
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def run_documented(page: str, heading: str, site: Site, **env: str) -> str:
    """Runs the shell block under a heading, with ``szpaczki`` acting on this site's data."""
    (block,) = code_blocks(page, "sh", heading)
    script = f'szpaczki() {{ {shlex.join(site.command)} "$@"; }}\n{block}'
    result = subprocess.run(
        ["bash", "-eu", "-c", script],
        env=site.env | env,
        cwd=site.data_dir,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    return result.stdout
