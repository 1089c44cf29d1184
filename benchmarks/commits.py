"""An older commit's source, to measure beside today's."""

import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

REPOSITORY = Path(__file__).parent.parent


def unpack(tree: str, folder: Path) -> None:
    """The tree is a commit, or ``commit:path`` for one of its folders."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", tree], cwd=REPOSITORY)
    ZipFile(BytesIO(archive)).extractall(folder)
