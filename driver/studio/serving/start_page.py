"""Answers the start page: the folder's files, the genres, and requests for a new puzzle."""

import asyncio
import os
from collections.abc import Callable
from functools import partial

from aiohttp import web

from pzc.api.genres import Genre, list_genres
from pzc.studio import catalogue
from pzc.studio.editing import blanks
from pzc.studio.serving.workshop import Workshop
from pzc.studio.showing.view import problems
from pzc.studio.sketches import Json, Snapshot, refusal
from pzc.workers import Failure, unless_failed
from pzc.workers.runner import Result

_VERDICT_SECONDS = 10
_SEARCH_SECONDS = 0.2
_MOST_VERDICTS = 2000


class StartPage:
    def __init__(self, shop: Workshop) -> None:
        self.shop, self.folder = shop, shop.folder
        self._verdicts: dict[Snapshot, Json] = {}
        self._pictures: dict[str, str] = {}
        self._library: asyncio.Task[list[Genre]] | None = None
        # A page of cards must leave workers free for an editor, and for a search.
        self._verdict_turn, self._picture_turn = asyncio.Lock(), asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        gets = (self.files, self.survey, self.thumbnail, self.verdict, self.genres, self.genre)
        return [
            *(web.get(f"/api/{handler.__name__}", handler) for handler in (*gets, self.picture)),
            web.post("/api/create", self.create),
        ]

    async def files(self, _: web.Request) -> web.Response:
        names = await asyncio.to_thread(self.folder.names)
        label = self.folder.only or os.path.basename(self.folder.root)
        return web.json_response({"folder": label, "files": names, "only": self.folder.only})

    async def survey(self, request: web.Request) -> web.Response:
        return web.json_response(await self._run(partial(catalogue.survey, self._file(request))))

    async def thumbnail(self, request: web.Request) -> web.Response:
        async with self._picture_turn:
            return _svg(await self._run(partial(catalogue.thumbnail, self._file(request))))

    async def verdict(self, request: web.Request) -> web.Response:
        file = self._file(request)
        if file not in self._verdicts:
            limits = self.shop.limits._replace(seconds=_VERDICT_SECONDS)
            async with self._verdict_turn:
                found = await self.shop.solvers.attempt(partial(catalogue.verdict, file), limits)
            if isinstance(found, Failure):
                status = "timeout" if found.timed_out else "error"
                found = {"status": status, "problems": problems(found.error.diagnostics)}
            if len(self._verdicts) >= _MOST_VERDICTS:
                self._verdicts.clear()
            self._verdicts[file] = found
        return web.json_response(self._verdicts[file])

    async def genres(self, request: web.Request) -> web.Response:
        """The first load of the whole library takes seconds, so no one waits for it needlessly."""
        words = request.query.get("words", "")
        if words.strip() and self._library is None:
            self._library = asyncio.create_task(self._run(list_genres))
        found = catalogue.search(words, None)
        if self._library and words.strip():
            await asyncio.wait([self._library], timeout=_SEARCH_SECONDS if found else None)
            if self._library.done():
                found = await asyncio.to_thread(catalogue.search, words, self._library.result())
        return web.json_response(found)

    async def genre(self, request: web.Request) -> web.Response:
        name, home = request.query.get("name", ""), self._home(request.query.get("home", ""))
        return web.json_response(await self._run(partial(catalogue.details, name, home)))

    async def picture(self, request: web.Request) -> web.Response:
        name = request.query.get("name", "")
        if name not in self._pictures:
            async with self._picture_turn:
                self._pictures[name] = await self._run(partial(catalogue.genre_picture, name))
        return _svg(self._pictures[name])

    async def create(self, request: web.Request) -> web.Response:
        try:
            order = {field: str(value) for field, value in (await request.json()).items()}
        except (ValueError, AttributeError):
            raise refusal("this request is not one of the page's") from None
        file, genre = self.folder.unborn(), order.get("genre", "")
        home, title = self._home(order.get("home", "")), order.get("title", "")
        if "text" in order:
            content, wish = await self._run(
                partial(blanks.pasted, file, order["text"], genre, home)
            )
        elif "example" in order:
            content, wish = await self._run(partial(blanks.example, genre)), f"{genre} example"
        else:
            work = partial(blanks.new_puzzle, file, genre, home, order.get("board", ""), title)
            content, wish = await self._run(work), title or genre
        if not self.folder.only:
            return web.json_response({"file": self.folder.create(wish, content), "puzzle": 0})
        only = self.folder.read(self.folder.only)
        content, position = await self._run(
            partial(blanks.appended, only, file._replace(content=content))
        )
        async with self.shop.saving:
            self.folder.save(self.folder.only, only.content, content)
        return web.json_response({"file": self.folder.only, "puzzle": position})

    def _file(self, request: web.Request) -> Snapshot:
        return self.folder.read(request.query.get("file", ""), position_in(request))

    def _home(self, name: str) -> Snapshot | None:
        return self.folder.read(name) if name else None

    async def _run(self, work: Callable[[], Result]) -> Result:
        return unless_failed(await self.shop.solvers.attempt(work, self.shop.edit_limits))


def position_in(request: web.Request) -> int:
    text = request.query.get("puzzle", "")
    return int(text) if text.isdecimal() and len(text) < 9 else 0


def _svg(text: str) -> web.Response:
    return web.Response(text=text, content_type="image/svg+xml")
