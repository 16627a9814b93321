"""One open editor. Its requests are done in order, and each change is saved before it is shown.

Every state of the file that the page is told of has a new `revision`, and so has each result.
"""

import asyncio
from collections.abc import Callable
from functools import partial

from pzc.compiler.data.splicing import Edit, edited_bytes
from pzc.faults import as_pz_error
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Source
from pzc.grammar.text import decode
from pzc.studio.editing.requests import Changed, apply_edit
from pzc.studio.jobs import run_job
from pzc.studio.live import analyse
from pzc.studio.serving.folder import CHANGED_ELSEWHERE, changed_elsewhere
from pzc.studio.serving.following import Mark, found_again, marks_of
from pzc.studio.serving.workshop import Workshop
from pzc.studio.showing.view import problems, text_view, view
from pzc.studio.sketches import Json, Snapshot, refusal
from pzc.workers import Failure, note, unless_failed

_WATCH_SECONDS = 0.5


class Session:
    def __init__(self, shop: Workshop, name: str, position: int, send: Callable[[Json], None]):
        self.shop, self.name, self.send = shop, name, send
        self.file = shop.folder.read(name, position)
        self.history = shop.histories[self.file.path]
        self.history.observe(self.file.content)
        self.revision = 1
        self._requests: asyncio.Queue[Json | Callable[[], Changed] | None] = asyncio.Queue()
        self._done = 0  # the number of the page's last request that has been dealt with
        self._foreign = 0  # the revision that brought the last change from elsewhere
        self._untyped = 0  # and the last change that was not typed here
        self._is_gone = False
        self._known: Mark | None = None  # the puzzle that the page last showed
        self._may_have_moved = False
        self._live: asyncio.Task[None] | None = None
        self._job: asyncio.Task[None] | None = None

    def receive(self, request: Json) -> None:
        self._requests.put_nowait(request)

    def close(self) -> None:
        """`run` ends once it has saved what the page had sent."""
        self._requests.put_nowait(None)

    async def run(self) -> None:
        is_stale = True
        while True:
            if is_stale and self._requests.empty():
                is_stale = False
                await self._show()
            try:
                async with asyncio.timeout(_WATCH_SECONDS):
                    request = await self._requests.get()
            except TimeoutError:
                is_stale = await self._look_at_file()
                continue
            if request is None:
                break
            is_stale |= await self._attempt(request)
        self._stop_solving()

    async def _attempt(self, request: Json | Callable[[], Changed]) -> bool:
        """Says whether the page needs a new view."""
        match request:
            case {"do": "job", "job": dict(job), "ticket": int(ticket)}:
                self._cancel_job()
                self._job = asyncio.create_task(self._run_job(job, ticket))
                return False
            case {"do": "cancel"}:
                self._cancel_job()
                return False
        self._stop_solving()
        try:
            await self._look_at_file()
            await (self._change(request) if isinstance(request, dict) else self._keep(request()))
        except Exception as exception:
            problem = as_pz_error(exception)
            is_typed = isinstance(request, dict) and request.get("do") == "type"
            self.send(
                {"kind": "refused", "typed": is_typed, "problems": problems(problem.diagnostics)}
            )
            if problem.diagnostics[0].code == CHANGED_ELSEWHERE:
                await self._look_at_file()
        return True

    async def _change(self, request: Json) -> None:
        number, base = request.get("number"), request.get("base")
        if not (isinstance(number, int) and isinstance(base, int)):
            raise refusal("this request is not one of the page's")
        self._done = number
        if base < (self._untyped if request.get("do") == "type" else self._foreign):
            raise changed_elsewhere(self.name)
        match request:
            case {"do": "edit", "edit": dict(edit)}:
                work = partial(apply_edit, self.file, edit)
                await self._keep(
                    unless_failed(await self.shop.editors.attempt(work, self.shop.edit_limits))
                )
            case {"do": "type", "text": str(text)}:
                await self._keep(Changed(_retyped(self.file, text)), is_typed=True)
            case {"do": "undo" | "redo" as way}:
                if (content := self.history.neighbour(way == "undo")) is not None:
                    await self._save(content, partial(self.history.step, way == "undo"))
                    self._untyped = self.revision + 1
            case {"do": "choose", "position": int(position)}:
                self.file = self.file._replace(position=position)
            case _:
                raise refusal("this request is not one of the page's")

    async def _keep(self, changed: Changed, is_typed: bool = False) -> None:
        old, new = self.file.content, changed.content
        if new != old:
            await self._save(new, partial(self.history.record, old, new, is_typed))
            self._untyped = self._untyped if is_typed else self.revision + 1
        if changed.notice:
            self.send({"kind": "notice", "text": changed.notice})

    async def _save(self, content: bytes, remember: Callable[[], None]) -> None:
        async with self.shop.saving:
            await asyncio.to_thread(self.shop.folder.save, self.name, self.file.content, content)
            remember()
        self.file = self.shop.folder.read(self.name, self.file.position)._replace(content=content)

    async def _look_at_file(self) -> bool:
        """Takes in what has changed elsewhere, and says whether anything has."""
        try:
            async with self.shop.saving:
                found = self.shop.folder.read(self.name, self.file.position)
                self.history.observe(found.content)
        except PzError as problem:
            if not self._is_gone:
                self._stop_solving()
                self.send({"kind": "gone", "problems": problems(problem.diagnostics)})
            self._is_gone = True
            return False
        if found == self.file and not self._is_gone:
            return False
        self._stop_solving()
        if found.content != self.file.content:
            self._foreign = self._untyped = self.revision + 1
            self._may_have_moved = True
            self.send(
                {"kind": "notice", "text": "The file was changed elsewhere, and is reloaded."}
            )
        self.file, self._is_gone = found, False
        return True

    async def _show(self) -> None:
        self.revision += 1
        if not self._is_gone:
            self._live = asyncio.create_task(self._run_live(self.file, self.revision))
        shown = await self.shop.editors.attempt(partial(view, self.file), self.shop.edit_limits)
        if isinstance(shown, Failure):
            shown = {"puzzles": [], "sketch": None} | text_view(self.file, shown.error.diagnostics)
        if marks := marks_of(shown):
            position = min(self.file.position, len(marks) - 1)  # it may have been deleted
            if self._may_have_moved and self._known:
                position = found_again(self._known, marks, position)
            self._known, self._may_have_moved = marks[position], False
            if position != self.file.position:
                self._stop_solving()
                self.file = self.file._replace(position=position)
                await self._show()
                return
        history = {"canUndo": bool(self.history.past), "canRedo": bool(self.history.future)}
        state = {"revision": self.revision, "done": self._done, "position": self.file.position}
        self.send({"kind": "view", "gone": self._is_gone, **state, **history, **shown})

    async def _run_live(self, file: Snapshot, revision: int) -> None:
        def tell(found: Json) -> None:
            self.send({"kind": "live", "revision": revision, "found": found})

        work = partial(analyse, file, note)
        outcome = await self.shop.solvers.attempt(work, self.shop.limits, tell)
        if not isinstance(outcome, Failure):
            tell({"end": "done"})
        elif outcome.timed_out:
            tell({"end": "timeout", "seconds": self.shop.limits.seconds})
        else:
            tell({"end": "error", "problems": problems(outcome.error.diagnostics, file.name)})

    async def _run_job(self, job: Json, ticket: int) -> None:
        def tell(found: Json) -> None:
            self.send({"kind": "job", "ticket": ticket, "found": found})

        def finished(changed: Changed) -> Changed:
            if self.file != file:
                raise refusal("the puzzle changed meanwhile, so the job's result was not kept")
            return changed

        file = self.file
        work = partial(run_job, file, job, note)
        outcome = await self.shop.solvers.attempt(work, self.shop.job_limits, tell)
        if isinstance(outcome, Failure):
            tell({"end": "error", "problems": problems(outcome.error.diagnostics)})
        elif isinstance(outcome, Changed):
            tell({"end": "changed"})
            self._requests.put_nowait(partial(finished, outcome))
        else:
            page = {"page": self.shop.publish(outcome["page"])} if "page" in outcome else {}
            tell({"end": "done", **outcome, **page})

    def _cancel_job(self) -> None:
        if self._job:
            self._job.cancel()

    def _stop_solving(self) -> None:
        self._cancel_job()
        if self._live:
            self._live.cancel()


def _retyped(file: Snapshot, text: str) -> bytes:
    """Only the part that differs is replaced, so the file keeps its encoding and line ends."""
    old = decode(file.content, file.name)
    start = _common_length(old, text)
    kept = _common_length(old[start:][::-1], text[start:][::-1])
    typed = text[start : len(text) - kept].encode(errors="replace").decode()
    return edited_bytes(file.content, Source(file.name, old), [Edit(start, len(old) - kept, typed)])


def _common_length(one: str, other: str) -> int:
    unlike = (at for at, (a, b) in enumerate(zip(one, other)) if a != b)
    return next(unlike, min(len(one), len(other)))
