"""The web server."""

import errno
import socket
from ipaddress import ip_address

import waitress
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from reviewsite.embedded.turns import InTurns
from reviewsite.refusals import Refusal
from reviewsite.waiting.room import room

_LARGEST_BODY = 1024**3
_THREADS = 24


def listen(host: str, port: int) -> socket.socket:
    """Take the port. Requests wait there until `serve_forever` answers them."""
    if not 0 <= port <= 65535:
        raise Refusal(f"--port: {port} is not a port. Choose one from 1 to 65535.")
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except UnicodeError:
        raise Refusal(f'--host: "{host}" is not a host name.') from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is taken, perhaps by this site. Stop what uses it, or choose another"
                f" with --port {port + 1} (with make: PORT={port + 1})."
            ) from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def is_loopback(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def address_of(listener: socket.socket) -> str:
    """Where to point a browser, with no slash at the end."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "localhost"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def serve_forever(application: WSGIHandler, listener: socket.socket) -> None:
    """Return after Ctrl-C, once the requests in progress are answered."""
    room.threads = _THREADS
    waitress.create_server(
        InTurns(application),
        sockets=[listener],
        threads=_THREADS,
        connection_limit=900,
        asyncore_use_poll=True,
        max_request_body_size=_LARGEST_BODY,
        clear_untrusted_proxy_headers=not settings.TRUSTED_PROXIES,
        ident=None,
    ).run()
