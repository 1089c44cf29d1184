"""manage.py with no luck in it: its decks and its bots' choices follow TEST_SEED."""

import os
from functools import partial
from random import Random
from unittest.mock import patch

from games import worker
from szpaczki_site.cli import manage

SEED = os.environ.get("TEST_SEED", "")

# At the top level, because each worker process imports this module too.
patch.object(worker, "Random", partial(Random, SEED)).start()

if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "szpaczki_site.settings"
    django.setup()
    with patch("games.services.deals.chance", Random(SEED)):
        manage()
