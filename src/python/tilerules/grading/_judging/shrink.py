"""Making a failing case as small as it can be while it still fails in the same way."""

from collections.abc import Callable, Iterable, Iterator

from tilerules.grading._checks.calls import Steps


def shrink(
    steps: Steps,
    still_fails: Callable[[Steps], Steps | None],
    simpler: Callable[[Steps], Iterable[Steps]] = lambda steps: (),
) -> Steps:
    """Leaves out steps, and tries the variants that `simpler` gives, until neither helps.

    The last step is the one that fails, and stays. `still_fails` returns the steps up to the
    failure, or None. Each variant must be simpler by some measure, or this would not end.
    """
    while True:
        before = steps
        for name in dict.fromkeys(step.call.name for step in steps[:-1]):
            kept = (*(step for step in steps[:-1] if step.call.name != name), steps[-1])
            if len(kept) < len(steps):
                steps = still_fails(kept) or steps
        for length in _lengths(len(steps)):
            steps = _without_runs(steps, length, still_fails)
        if steps is before:
            steps = next(filter(None, map(still_fails, simpler(steps))), steps)
        if steps is before:
            return steps


def _lengths(count: int) -> Iterator[int]:
    """Bold cuts come first. Every short length is tried, since a turn is a few calls."""
    while count > 9:
        count //= 2
        yield count
    yield from (4, 3, 2, 1)


def _without_runs(steps: Steps, length: int, still_fails: Callable[[Steps], Steps | None]) -> Steps:
    """Goes from the end, since later steps rest on earlier ones."""
    end = len(steps) - 1
    while end >= length:
        if shorter := still_fails((*steps[: end - length], *steps[end:])):
            steps, end = shorter, min(end - length, len(shorter) - 1)
        else:
            end -= length if length > 4 else 1
    return steps
