import logging
from types import SimpleNamespace

import ifaddr
import pytest

from players import hosts
from szpaczki_site.logs import Tidy
from szpaczki_site.management.commands.serve import Command


@pytest.fixture
def interfaces(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", ("fe80::1", 0, 1), "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(hosts, "reachable_at", [])


def listen(host):
    hosts.reachable_at[:] = hosts.network_urls(host, 8000)
    Command().welcome(host, 8000, setup_token=None)


def test_on_every_interface_it_prints_the_wifi_address_first_with_a_qr_code(interfaces, capsys):
    listen("0.0.0.0")
    printed = capsys.readouterr().out
    assert "open http://192.168.1.20:8000/ or http://172.17.0.1:8000/\n" in printed
    code = [line for line in printed.splitlines() if "█" in line]
    assert len(code) > 10
    assert all(line.startswith("\x1b[38;5;231;48;5;16m") for line in code), "white on black"


def test_on_loopback_it_says_how_to_let_phones_in(interfaces, capsys):
    listen("127.0.0.1")
    assert "--host 0.0.0.0" in capsys.readouterr().out
    assert hosts.reachable_at == []


@pytest.mark.parametrize(
    "path", ["/matches/{}/join/", "/accounts/setup/{}/", "/accounts/reset/MQ/{}/"]
)
def test_logs_keep_no_link_that_opens_a_door(path):
    record = logging.makeLogRecord({"msg": "Error: %s", "args": (path.format("abcdefgh23456789"),)})
    Tidy().filter(record)
    assert record.getMessage() == f"Error: {path.format('…')}"
