"""`pzc check --scheduler`.

Files are read here, under the same limits, and each puzzle is sent with all the rules that it
imports or inherits. So Dask's workers need pzc, but none of the author's files.
"""

import io
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple, cast

from pzc.batch.outcome import Outcome
from pzc.batch.tasks import (
    Contents,
    LoadedPuzzle,
    Options,
    check_all,
    failed,
    judge,
    read_origin,
)
from pzc.inputs.origins import Origin
from pzc.startup import warm_up
from pzc.workers import Failure, Limits, Pool
from pzc.workers.cluster import Cluster


class Parcel(NamedTuple):
    """A pickled `LoadedPuzzle`. Its file's text is kept apart, since many puzzles may share it."""

    known: bytes  # its outcome so far
    puzzle: bytes
    source: bytes  # on its way to a worker, Dask's reference to them


def check_remotely(
    address: str,
    origins: Iterable[Origin],
    options: Options,
    limits: Limits,
    jobs: int,
    on_contents: Callable[[int], None],
) -> Iterator[Outcome]:
    unread: deque[Outcome] = deque()
    with (
        Cluster(
            address, partial(_check, options), limits, partial(warm_up, options.backend)
        ) as cluster,
        Pool(_pack, jobs, limits, warm_up) as readers,
    ):
        share = lru_cache(maxsize=jobs + 1)(cluster.share)

        def parcels() -> Iterator[Parcel]:
            for item in check_all(readers, origins, on_contents):
                if isinstance(item, Outcome):
                    unread.append(item)
                elif pickle.loads(item.known).number:
                    yield item._replace(source=cast(bytes, share(item.source)))
                else:
                    yield item

        for parcel, result in cluster.run(parcels()):
            yield (
                failed(pickle.loads(parcel.known), result)
                if isinstance(result, Failure)
                else result
            )
            while unread:
                yield unread.popleft()
        yield from unread


def _pack(origin: Origin) -> Parcel | Contents:
    loaded = read_origin(origin)
    if isinstance(loaded, Contents):
        return loaded
    source = loaded.puzzle.span.source if loaded.puzzle.span else None

    class Pickler(pickle.Pickler):
        def persistent_id(self, item: object) -> str | None:
            return "source" if source and item is source else None

    packed = io.BytesIO()
    Pickler(packed).dump(loaded.puzzle)
    return Parcel(pickle.dumps(loaded.known), packed.getvalue(), pickle.dumps(source))


def _check(options: Options, parcel: Parcel) -> Outcome:
    source = pickle.loads(parcel.source)

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, _: object) -> object:
            return source

    puzzle = Unpickler(io.BytesIO(parcel.puzzle)).load()
    return judge(options, LoadedPuzzle(pickle.loads(parcel.known), puzzle))
