from contextlib import ExitStack

import pytest

from tests.support import parts
from tests.support.people import Person
from tests.support.site import seeded_site


@pytest.fixture(scope="module")
def database():
    with parts.postgres() as part:
        yield part


@pytest.fixture(scope="module")
def layer():
    with parts.redis() as part:
        yield part


@pytest.fixture(scope="module")
def pair(tmp_path_factory, database, layer):
    """Two processes, started at the same instant on an empty database."""
    folder = tmp_path_factory.mktemp("data")
    env = {"DATABASE_URL": database.url, "REDIS_URL": layer.url, "SZPACZKI_BOT_PAUSE": "0.02"}
    sites = [seeded_site(folder, **env) for _ in range(2)]
    with ExitStack() as stack:
        for site in sites:
            site.launch()
            stack.push(site)
        for site in sites:
            site.wait_until_up()
        yield sites
        assert sites[0].manage("verify_replays").returncode == 0


@pytest.fixture
def people(pair, request):
    """One player on each process."""
    earlier = [len(site.output) for site in pair]
    made = [Person(site, f"{request.node.name[-30:]} {n}").sign_up() for n, site in enumerate(pair)]
    yield made
    for someone in made:
        someone.closing.close()
    for site, start in zip(pair, earlier, strict=True):
        assert "Traceback" not in site.output[start:]
