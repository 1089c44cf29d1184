"""Time the pages that look back, through a real server, as the site's past grows."""

import os
import subprocess
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import django
import psutil
from django.core.management import call_command

from tests.support.people import Person
from tests.support.site import Site

WARM_UP, REQUESTS = 3, 30


def time_page(visitor: Person, path: str) -> str:
    for _ in range(WARM_UP):
        visitor.http.get(path).raise_for_status()
    server = psutil.Process(visitor.site.process.pid)
    cpu_before, waits = sum(server.cpu_times()[:2]), []
    for _ in range(REQUESTS):
        started = perf_counter()
        visitor.http.get(path).raise_for_status()
        waits.append(perf_counter() - started)
    cpu = (sum(server.cpu_times()[:2]) - cpu_before) / REQUESTS
    return f"{1000 * median(waits):4.0f} ms (the server's CPU: {1000 * cpu:.0f} ms)"


def download_memory(visitor: Person) -> str:
    server = psutil.Process(visitor.site.process.pid)
    before = server.memory_info().rss
    with visitor.http.stream("GET", "/accounts/data.zip") as response:
        peak = max(server.memory_info().rss for _ in response.raise_for_status().iter_raw())
    return f"the server goes from {before >> 20} to {peak >> 20} MB"


def verify_memory(site: Site) -> str:
    command = [*site.command, "verify_replays"]
    process, peak = psutil.Popen(command, env=site.env, stdout=subprocess.DEVNULL), 0
    while True:
        peak = max(peak, process.memory_info().rss)
        try:
            if process.wait(timeout=0.2):
                raise RuntimeError("verify_replays failed")
            return f"{peak >> 20} MB at most"
        except psutil.TimeoutExpired:
            continue


def measure(data_dir: Path, matches: int, *, memory: bool) -> None:
    # These need Django to be set up, which needs the data folder.
    from django.test import Client

    from games.models import Match, Play

    from .past import grow_to

    regular = grow_to(matches)
    own = Match.objects.filter(seats__player=regular)
    longest = max(own, key=lambda match: sum(match.totals))
    print(f"{Match.objects.count()} matches, {Play.objects.count()} plays;", end=" ")
    print(f"the player sat in {len(own)}, and the replay has {longest.deals.count()} deals")
    pages = {
        "history": "/history/",
        "history, filtered": "/history/?result=won&company=people&players=2&page=2",
        "profile": f"/players/{regular.pk}/",
        "replay": f"/matches/{longest.code}/replay/",
        "leaderboard": "/leaderboard/",
        "dashboard, 30 days": "/admin/stats/",
        "dashboard, all time": "/admin/stats/?since=1900-01-01",
    }
    client = Client()
    client.force_login(regular)
    with Site(data_dir) as site, (visitor := Person(site, regular.username)).closing:
        visitor.http.cookies.set("sessionid", client.cookies["sessionid"].value)
        for name, path in pages.items():
            print(f"  {name:20}", time_page(visitor, path), flush=True)
        if memory:
            print(f"  {'download':20}", download_memory(visitor))
            print(f"  {'verify_replays':20}", verify_memory(site), flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=[1000, 10_000], metavar="N")
    parser.add_argument("--memory", action="store_true", help="also stream every match: minutes")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="szpaczki-pages-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="szpaczki_site.settings",
            SZPACZKI_DATA_DIR=folder,
            SZPACZKI_SECRET_KEY="",
            DATABASE_URL="",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        for matches in sorted(options.matches):
            measure(Path(folder), matches, memory=options.memory)


if __name__ == "__main__":
    main()
