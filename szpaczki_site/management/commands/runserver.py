from daphne.management.commands.runserver import Command as DaphneRunserver

from szpaczki_site.server import SzpaczkiServer


class Command(DaphneRunserver):
    """Django's reloading server, with sockets, bots and clocks."""

    server_cls = SzpaczkiServer
