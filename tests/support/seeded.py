"""manage.py with no luck in it: its decks and its bots' choices follow TEST_SEED."""

import os
from functools import partial
from random import Random
from unittest.mock import patch

from games.live import worker_process
from szpaczki_site.cli import manage

SEED = os.environ.get("TEST_SEED", "")

# At the top level, because each worker process imports this module too.
patch.object(worker_process, "Random", partial(Random, SEED)).start()

if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "szpaczki_site.settings"
    django.setup()
    with patch("games.table.writer.chance", Random(SEED)):
        manage()
