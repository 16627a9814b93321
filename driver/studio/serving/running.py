"""The server's socket, thread and event loop."""

import asyncio
import socket
import threading
from concurrent.futures import Future

from aiohttp import web

from pzc.grammar.diagnostics import error
from pzc.studio.serving.folder import Folder
from pzc.studio.serving.guard import ADDRESS, Guard
from pzc.studio.serving.server import Server
from pzc.studio.serving.workshop import Workshop
from pzc.workers import Limits


class Running:
    """Once it is made, the port is open: a request that comes early waits for the loop."""

    def __init__(self, path: str, port: int, limits: Limits) -> None:
        folder = Folder(path)
        try:
            listening = socket.create_server((ADDRESS, port))
        except (OSError, OverflowError) as problem:
            reason = str(getattr(problem, "strerror", problem)).partition(" (")[0].lower()
            advice = "leave out --port, and a free one is taken"
            raise error("E0742", f"cannot listen on port {port}: {reason}", None, advice) from None
        self.guard = Guard(listening.getsockname()[1])
        self.url = f"{self.guard.origin}/{self.guard.token}/"
        self._stopping: Future[None] = Future()
        self._stopped = threading.Event()
        serving = self._serve(listening, folder, limits)
        threading.Thread(target=asyncio.run, args=[serving], daemon=True).start()

    def wait(self) -> None:
        while not self._stopped.wait(0.5):  # on Windows, Ctrl-C does not end an endless wait
            continue

    def stop(self) -> None:
        if not self._stopping.done():
            self._stopping.set_result(None)
        self.wait()

    async def _serve(self, listening: socket.socket, folder: Folder, limits: Limits) -> None:
        try:
            app = Server(Workshop(folder, limits), self.guard).app
            # No log: each line would hold the token.
            runner = web.AppRunner(
                app, access_log=None, handler_cancellation=True, shutdown_timeout=1
            )
            await runner.setup()
            await web.SockSite(runner, listening).start()
            await asyncio.wrap_future(self._stopping)
            await runner.cleanup()
        finally:
            self._stopped.set()
