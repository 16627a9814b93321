"""What all of a studio's pages share: the folder, the workers, and each file's history."""

import asyncio
from collections import defaultdict
from secrets import token_hex

from pzc.studio.serving.crew import Crew
from pzc.studio.serving.folder import Folder
from pzc.studio.serving.history import History
from pzc.workers import Limits

_EDIT_SECONDS = 60
_MOST_SOLVERS = 6
_MOST_PAGES = 4


class Workshop:
    """`limits` are for the results of one draft. A job is stopped by its author, not the clock."""

    def __init__(self, folder: Folder, limits: Limits) -> None:
        self.folder, self.limits = folder, limits
        self.edit_limits = limits._replace(seconds=_EDIT_SECONDS)
        self.job_limits = limits._replace(seconds=None)
        # Edits have workers of their own, so that no solver is ever in their way.
        self.editors, self.solvers = Crew(1), Crew(_MOST_SOLVERS)
        self.histories: defaultdict[str, History] = defaultdict(History)  # by real path
        self.saving = asyncio.Lock()
        self.pages: dict[str, str] = {}  # the latest solve paths, by their names

    def publish(self, page: str) -> str:
        """Gives the address at which the server has this HTML."""
        name = token_hex(8)
        self.pages = dict([*self.pages.items(), (name, page)][-_MOST_PAGES:])
        return f"path/{name}"

    async def close(self) -> None:
        await asyncio.gather(self.editors.close(), self.solvers.close())
