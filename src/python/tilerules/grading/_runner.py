"""Running scripts on one Carcassonne submission, and shrinking those that fail."""

import json
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tilerules.grading import _worker
from tilerules.grading._child import Child, Limits, Stopped
from tilerules.grading._script import NEW_MAP, Script, Step, solve

SMALL_TILES = 7

_START_SECONDS = 30
# These are multiples of the limit for one call.
_IMPORT_SHARE = 2.5
_WHOLE_RUN_SHARE = 60
# Once a submission has hit a limit, waiting in full for each later check would take minutes.
_REPEAT_SHARE = 1 / 15
_SHRINK_SHARE = 1 / 50
_SHRINK_RUNS = 600
_SHRINK_LIMIT_HITS = 12


@dataclass(frozen=True)
class Failure:
    """A script that fails at its last step. `kind` is wrong, error, exit or limit."""

    script: Script
    kind: str
    got: str
    type: str = ""
    printed: str = ""
    on_import: bool = False


class OutOfTime(Exception):
    """The submission has used the time allowed for all of its checks together."""


class Runner:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self._folder = folder
        self._limits = limits
        self._child: Child | None = None
        self._hit_limit = False
        self._unresponsive = False
        self._deadline = time.monotonic() + max(60, limits.seconds * _WHOLE_RUN_SHARE)

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def _start(self) -> Child:
        # A fixed hash seed keeps the order of a student's sets the same from run to run.
        environment = {
            **os.environ,
            "PYTHONHASHSEED": "0",
            "PYTHONOPTIMIZE": "",
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONWARNINGS": "",
        }
        command = [sys.executable, _worker.__file__]
        self._child = Child(
            command, self._limits.megabytes, folder=str(self._folder), environment=environment
        )
        try:
            self._child.receive(_START_SECONDS)
        except Stopped as stop:
            raise OSError(f"the grader's own Python {stop}: {self._child.error_tail}") from None
        return self._child

    @property
    def _usual_share(self) -> float:
        return _REPEAT_SHARE if self._hit_limit else 1

    def _ask(self, setup: str, script: Script, share: float) -> Failure | None:
        if time.monotonic() > self._deadline:
            raise OutOfTime
        child = self._child or self._start()
        seconds = self._limits.seconds * share
        import_seconds = self._limits.seconds * _IMPORT_SHARE
        request = {
            "setup": setup,
            "steps": script.lines,
            "seconds": seconds,
            "import_seconds": import_seconds,
        }
        child.send(json.dumps(request) + "\n")
        try:
            # The worker times each step itself. This wait is for when it cannot: a loop inside C.
            patience = 5 * seconds if self._unresponsive else import_seconds + seconds
            reply = json.loads(child.receive(patience))
        except Stopped as stop:
            self._unresponsive |= stop.limit == "time"
            reply = {
                "step": len(script.steps) - 1,
                "kind": "limit" if stop.limit else "error",
                "got": str(stop),
            }
            self.close()
        except ValueError:
            reply = {
                "step": len(script.steps) - 1,
                "kind": "error",
                "got": "wrote to the grader's own pipe",
            }
            self.close()
        if not reply:
            return None
        if reply["kind"] == "limit":
            self._hit_limit = True
            self.close()
        step = reply.pop("step")
        failing = solve(script.steps[: step + 1]) if step >= 0 else solve(script.steps[:1])
        return Failure(failing or script, on_import=step < 0, **reply)

    def try_import(self, module: str) -> Failure | None:
        return self._ask(f"import {module}", Script((), (), None), 1)

    def run(self, script: Script) -> Failure | None:
        return self._ask(script.setup, script, self._usual_share)

    def shrink(self, failure: Failure, *, may_force: bool) -> Failure:
        """The failure with as few steps as will still show it."""
        smaller = self._remove_steps(failure)
        if may_force and smaller.script.tile_count > SMALL_TILES:
            # Forcing the tiles in lets those that only lead to the fault go too.
            forced = solve([step.forced for step in smaller.script.steps])
            if forced and (again := self.run(forced)):
                again = self._remove_steps(again)
                smaller = min(smaller, again, key=lambda found: found.script.tile_count)
        # The search ran under a shorter time limit, so its result must stand the usual one.
        if smaller is not failure and smaller.kind == "limit":
            confirmed = self.run(smaller.script)
            if confirmed and confirmed.kind == "limit" and "memory" in failure.got:
                # The shorter limit ends the run before it has had time to fill the memory.
                return replace(confirmed, got=failure.got)
            return confirmed or failure
        return smaller

    def _remove_steps(self, failure: Failure) -> Failure:
        runs = limit_hits = 0
        tried = set()
        share = _SHRINK_SHARE if failure.kind == "limit" else self._usual_share
        while not failure.on_import:
            for steps in _shorter(failure.script.steps):
                if runs == _SHRINK_RUNS or limit_hits == _SHRINK_LIMIT_HITS:
                    return failure
                script = None if steps in tried else solve(steps)
                tried.add(steps)
                if script:
                    found = self._ask(script.setup, script, share)
                    runs += 1
                    limit_hits += bool(found and found.kind == "limit")
                    if found and found.kind == failure.kind:
                        failure = found
                        break
            else:
                break
        return failure


def _shorter(steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    """The steps with something left out, the boldest cuts first."""
    first = steps[0] == NEW_MAP
    building = tuple(
        step for step in steps[:-1] if not step.asked or step.code.startswith("m.add(")
    )
    if len(building) < len(steps) - 1:
        yield (*building, steps[-1])
    length = len(steps) // 2
    while length:
        for start in reversed(range(first, len(steps), length)):
            # Leaving out the end finds the step at fault when the child died without saying.
            if shorter := steps[:start] + steps[start + length :]:
                yield shorter
        length //= 2
