"""Progress bars for long runs."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_bar(
    total: int, unit: str, done: int = 0, *, always: bool = False
) -> tqdm[NoReturn] | None:
    """A bar on standard error; None unless that is a terminal or a notebook, or `always`."""
    stream = sys.stderr
    in_notebook = type(stream).__module__.startswith("ipykernel")
    if stream is None or not (always or in_notebook or stream.isatty()):
        return None
    from tqdm import tqdm

    # A notebook paints standard error red.
    file = sys.stdout if in_notebook else stream
    return tqdm(total=total, initial=done, unit=unit, unit_scale=total >= 10_000, file=file)
