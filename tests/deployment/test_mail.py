"""A reset link through a real mail server on loopback, with TLS and a login."""

import socket
import ssl
from contextlib import ExitStack, suppress

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.matches import player
from tests.support.people import Person
from tests.support.site import wait_until


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append((session.auth_data, envelope.rcpt_tos))
        return "250 OK"


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=login.password == b"p@ss word", auth_data=login.login)


def free_port_ending_in(digits):
    for port in range(20_000 + digits, 30_000, 1000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise LookupError(digits)


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("scheme", "starttls"),
    [("smtps", False), ("smtp+ssl", False), ("smtp+tls", True), ("smtps", True)],
)
def test_a_reset_link_goes_out(make_site, tmp_path, scheme, starttls):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    port, inbox = free_port_ending_in(587 if starttls else 465), Inbox()
    security = {"tls_context": tls} if starttls else {"ssl_context": tls, "auth_require_tls": False}
    server = Controller(inbox, "127.0.0.1", port, authenticator=check_login, **security)
    url = f"{scheme}://owner:p%40ss%20word@127.0.0.1:{port}"
    player("Babcia", email="babcia@cards.test")

    with ExitStack() as stack:
        server.start()
        stack.callback(server.stop)
        site = stack.enter_context(make_site(EMAIL_URL=url, SSL_CERT_FILE=str(tmp_path / "ca.pem")))
        stack.enter_context(Person(site, "")).submit("/accounts/reset/", email="babcia@cards.test")
        assert wait_until(lambda: inbox) == [(b"owner", ["babcia@cards.test"])]
