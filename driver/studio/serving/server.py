"""The web application: the page's files, the start page's requests, and an editor's socket."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from pzc.grammar.diagnostics import PzError
from pzc.grammar.text import MAX_BYTES
from pzc.studio.serving.guard import SANDBOX, Guard, add_headers
from pzc.studio.serving.session import Session
from pzc.studio.serving.start_page import StartPage, position_in
from pzc.studio.serving.workshop import Workshop
from pzc.studio.showing.view import problems
from pzc.studio.sketches import Json

_PAGE = Path(__file__).parents[1] / "page"
# Not `mimetypes`, which on Windows takes the registry's word for what .js is.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_LARGEST_REQUEST = 3 * MAX_BYTES


class Server:
    def __init__(self, shop: Workshop, guard: Guard) -> None:
        self.shop = shop
        self._files = {
            x.relative_to(_PAGE).as_posix(): x for x in _PAGE.rglob("*") if x.suffix in _TYPES
        }
        self._sockets: set[web.WebSocketResponse] = set()
        self._sessions: set[asyncio.Task[None]] = set()
        inner = web.Application(middlewares=[_with_refusals])
        inner.add_routes(StartPage(shop).routes())
        inner.add_routes([web.get("/socket", self.socket), web.get("/path/{name}", self.path)])
        inner.add_routes([web.get("/{name:.*}", self.page)])
        self.app = web.Application(middlewares=[guard.check], client_max_size=_LARGEST_REQUEST)
        self.app.add_subapp(f"/{guard.token}/", inner)
        self.app.on_response_prepare.append(add_headers)
        self.app.on_shutdown.append(self._finish)

    async def page(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"] or "index.html")
        if path is None:
            raise web.HTTPNotFound
        return web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )

    async def path(self, request: web.Request) -> web.Response:
        page = self.shop.pages.get(request.match_info["name"])
        if page is None:
            raise web.HTTPNotFound(text="This solve path is no longer kept. Ask for it again.")
        return web.Response(text=page, content_type="text/html", headers=SANDBOX)

    async def socket(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(max_msg_size=_LARGEST_REQUEST, compress=False, timeout=1)
        await socket.prepare(request)
        outbox: asyncio.Queue[Json] = asyncio.Queue()
        name = request.query.get("file", "")
        try:
            session = Session(self.shop, name, position_in(request), outbox.put_nowait)
        except PzError as problem:
            await socket.send_json({"kind": "gone", "problems": problems(problem.diagnostics)})
            return socket
        # The session outlives this handler, to save what a closing tab has sent.
        running, sending = (
            asyncio.create_task(session.run()),
            asyncio.create_task(_send(socket, outbox)),
        )
        self._sessions.add(running)
        running.add_done_callback(self._sessions.discard)
        self._sockets.add(socket)
        reading = asyncio.create_task(_receive(socket, session))
        try:
            await asyncio.shield(reading)
        finally:
            self._sockets.discard(socket)
            sending.cancel()
        return socket

    async def _finish(self, _: web.Application) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))
        await asyncio.gather(*self._sessions)
        await self.shop.close()


async def _receive(socket: web.WebSocketResponse, session: Session) -> None:
    try:
        async for message in socket:
            with suppress(ValueError):
                request = json.loads(message.data) if message.type == WSMsgType.TEXT else None
                if isinstance(request, dict):
                    session.receive(request)
    finally:
        session.close()


async def _send(socket: web.WebSocketResponse, outbox: asyncio.Queue[Json]) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_json(await outbox.get())


@web.middleware
async def _with_refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except PzError as problem:
        return web.json_response({"problems": problems(problem.diagnostics)}, status=400)
