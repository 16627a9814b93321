"""Answer keys in a batch: the task that a worker runs."""

from typing import NamedTuple

from pzc.api.keys import AnswerKey, answer_key
from pzc.batch.outcome import Outcome
from pzc.batch.tasks import Contents, read_origin
from pzc.inputs.origins import Origin
from pzc.workers import note
from pzc.workers.worker import cpu_seconds


class Keyed(NamedTuple):
    outcome: Outcome
    found: AnswerKey | None  # None after an error or a time-out

    def to_json(self) -> dict[str, object]:
        fields = self.outcome.to_json()
        del fields["solutions"]
        found = self.found or AnswerKey(status="", instruction="")
        return fields | {
            "key": found.key,
            "parts": [{"name": name, "key": text} for name, text in found.parts],
            "instruction": found.instruction or None,
            "given_away": list(found.given_away),
        }


def key_origin(backend: str | None, budget: int | None, origin: Origin) -> Keyed | Contents:
    loaded = read_origin(origin)
    if isinstance(loaded, Contents):
        return loaded
    known, puzzle = loaded
    note(known)
    start = cpu_seconds()
    found = answer_key(puzzle, backend, budget)
    outcome = known._replace(
        status=found.status,
        cpu_s=known.cpu_s + cpu_seconds() - start,
        warnings=known.warnings + found.warnings,
        unlike_pin=found.unlike_pin,
        matches_pinned=(found.status != "none" and not found.unlike_pin)
        if puzzle.solution
        else None,
    )
    return Keyed(outcome, found)
