"""One trace by a student's own modules, for the map editor."""

import contextlib
from typing import Any

from tilerules._archives import Listing, Unusable, node_at
from tilerules._errors import RulesError
from tilerules.carcassonne import CarcassonneMap, tile01
from tilerules.grading._assignments.carcassonne.tracing.maps import MAP, NEW_MAP
from tilerules.grading._assignments.carcassonne.tracing.reference import FILES, REFERENCE
from tilerules.grading._checks.calls import Case, Expression, LeftOpen, Step
from tilerules.grading._checks.compare import exact
from tilerules.grading._checks.outcomes import Attempt, GraderError
from tilerules.grading._judging.verdicts import Examiner
from tilerules.grading._running.limits import Limits
from tilerules.grading._running.python import PythonRunner
from tilerules.grading._running.session import Start
from tilerules.grading._submission.solution import ADAPTER, Solution, find


def case_of(land: CarcassonneMap, method: str, arguments: tuple[Any, ...]) -> Case:
    """Builds the map as far as the course's tiles can, and asks. The answer must be the map's."""
    steps, lacking = [NEW_MAP], set[str]()
    for x, y in sorted(land.get_all_coords(), key=lambda at: (abs(at[0]) + abs(at[1]), at)):
        tile = land.get(x, y)
        if not isinstance(spelt := REFERENCE.argument(tile), Expression):
            lacking.add(tile.letter if tile else "")
        elif (x, y, tile) != (0, 0, tile01):
            steps.append(Step(MAP.call("add", x, y, spelt, confirm=False)))
    with contextlib.suppress(LeftOpen):
        case = REFERENCE.solve([*steps, Step(MAP.call(method, *arguments), exact)])
        if case.answers[-1] == getattr(land, method)(*arguments):
            return case
    if lacking:
        raise RulesError(f"the course has no tile {' or '.join(sorted(lacking))}")
    raise RulesError("your map always has a tile at (0, 0), and this one has none")


def _files_used(listing: Listing, solution: Solution) -> list[str]:
    """Their paths from the folder, each with the name that it runs under if that is another."""
    return [
        str(path) if path.name == name else f"{path} (as {name})"
        for name in (*FILES, ADAPTER)
        for path, file in listing.files.items()
        if file is solution.files.get(solution.home / name)
    ]


def attempt(folder: str, case: Case) -> tuple[Attempt, list[str]]:
    """Runs the files as they are now, as the grader does. Gives the outcome, and their names."""
    runner, limits = PythonRunner(FILES), Limits()
    try:
        with contextlib.ExitStack() as opened:
            listing = Listing(node_at(folder), opened)
            solutions = find(listing, runner.wanted)
            nearest = min(solutions, key=lambda one: len(one.home.parts))
            for session in opened.enter_context(
                contextlib.closing(runner.sessions(nearest, limits))
            ):
                tried = session.attempt(case, Examiner(session, REFERENCE).trial(case, Start.NEW))
                if not (tried.no_answer and tried.no_answer.is_lost):
                    break
    except (Unusable, GraderError, OSError) as error:
        raise RulesError(str(error)) from None
    return tried, _files_used(listing, nearest)
