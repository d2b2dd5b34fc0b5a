"""Runs the viewer on loopback until it is interrupted."""

import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

import uvicorn

from gatescope.base.messages import Problem
from gatescope.base.phrases.viewing import Serving
from gatescope.surfaces.viewer.app import Viewer
from gatescope.surfaces.viewer.pages.common import Site
from gatescope.surfaces.viewer.pages.setup import at_a_project

_HOST = "127.0.0.1"


def serve(site: Site, port: int, announce: Callable[[str], None]) -> None:
    """Port 0 is any that is free. `announce` is given the address once it answers."""
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        raise Problem(Serving.PORT_TAKEN(port=port, cause=error.strerror)) from None
    # asyncio does this only for its own sockets. Without it, a body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    token, stop = secrets.token_hex(16), Event()
    viewer = Viewer(at_a_project(site), token)
    config = uvicorn.Config(
        viewer.app,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    follower = Thread(target=viewer.follower.follow, args=(stop,), daemon=True)
    with listener, suppress(KeyboardInterrupt):
        viewer.warm_up()
        if site.watching:
            follower.start()
        announce(f"http://{_HOST}:{listener.getsockname()[1]}/{token}/")
        uvicorn.Server(config).run([listener])
    stop.set()
    if follower.is_alive():
        follower.join(5)
