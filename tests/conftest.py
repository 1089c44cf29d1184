"""Tests use the database in one of two ways, and each file keeps to one.

With ``db``, each test runs in a transaction that is rolled back. With ``site``, a real server
shares the database, so changes are committed and cleared away after each test.
"""

import os
import random
from contextlib import ExitStack
from importlib.util import find_spec
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import setup_databases, teardown_databases

from games.models import Match
from games.services import deals
from players.models import Player

from .support.matches import logged_in, session_of
from .support.people import Person
from .support.site import seeded_site

_HAS_PLAYWRIGHT = bool(find_spec("playwright") or os.environ.get("CI"))


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """pytest-django's own would make no database for a run of ``site`` tests alone."""
    with django_db_blocker.unblock():
        made = setup_databases(0, False, aliases={"default"}, serialized_aliases=())
    yield
    with django_db_blocker.unblock():
        teardown_databases(made, 0)


@pytest.fixture(scope="module")
def shared_database(django_db_setup, django_db_blocker):
    """Makes servers, not yet started, on the tests' own database."""
    url = os.environ["DATABASE_URL"]
    url = url and urlsplit(url)._replace(path=connection.settings_dict["NAME"]).geturl()
    common = {"DATABASE_URL": url, "REDIS_URL": os.environ["REDIS_URL"]}
    with django_db_blocker.unblock():
        yield lambda **env: seeded_site(settings.DATA_DIR, **common | env)
        call_command("flush", interactive=False, verbosity=0)


@pytest.fixture(scope="module")
def site_env():
    """A file overrides this to give its server other variables."""
    return {}


@pytest.fixture(scope="module")
def running_site(shared_database, site_env):
    with shared_database(**site_env) as site:
        yield site


@pytest.fixture
def site(running_site):
    earlier = len(running_site.output)
    yield running_site
    with transaction.atomic():
        Match.objects.filter(pk__in=[m.pk for m in Match.objects.select_for_update()]).delete()
        Player.objects.exclude(parent=None).delete()
        Player.objects.all().delete()
    assert "Traceback" not in running_site.output[earlier:]


@pytest.fixture
def client_of():
    """Django's test client, logged in as a player, or a name."""
    return logged_in


@pytest.fixture
def person(site):
    """Someone logged in to the real server, as a player, or a name."""
    with ExitStack() as stack:

        def make(who, **fields):
            someone = Person(site, str(who))
            someone.http.cookies.set("sessionid", session_of(who, **fields), domain="127.0.0.1")
            stack.push(someone.closing)
            return someone

        yield make


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A test, with its fixtures, is dealt the same cards in every run."""
    seed = item.nodeid + os.environ.get("TEST_SEED", "")
    with patch.object(deals, "chance", random.Random(seed)):
        return (yield)


def pytest_ignore_collect(collection_path):
    return (collection_path.name == "browser" and not _HAS_PLAYWRIGHT) or None


def pytest_terminal_summary(terminalreporter):
    if not _HAS_PLAYWRIGHT:
        terminalreporter.section("BROWSER TESTS SKIPPED: scripts/test installs what they need")
