"""`tilerules grade`."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from tilerules import _checked
from tilerules._errors import RulesError
from tilerules._files import write_whole
from tilerules._progress import progress_bar
from tilerules.grading import _child, _formats
from tilerules.grading._carcassonne import grade_carcassonne
from tilerules.grading._catalog import PARTS
from tilerules.grading._child import Limits
from tilerules.grading._results import Report
from tilerules.grading._tsuro import grade_tsuro


def add_arguments(grade: argparse.ArgumentParser) -> None:
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument
    add("--seed", type=int, default=0, metavar="N", help="picks the cases (default 0)")
    add("--json", metavar="FILE", help="write every check's result")
    add("--csv", metavar="FILE", help="write one row a student")
    add("--gradescope", metavar="FILE", help="write Gradescope's results.json, for one submission")
    add("--points", type=float, default=100, help="full marks on Gradescope (default 100)")
    add(
        "--timeout",
        type=float,
        default=Limits.seconds,
        metavar="SECONDS",
        help="for one call or turn (default %(default)s)",
    )
    add(
        "--memory",
        type=int,
        default=Limits.megabytes,
        metavar="MB",
        help="for the submission (default %(default)s)",
    )
    games = grade.add_subparsers(required=True, dest="game")

    carcassonne = games.add_parser(
        "carcassonne", parents=[shared], help="grade folders or zips of Python"
    )
    add = carcassonne.add_argument
    add(
        "folders",
        nargs="+",
        metavar="FOLDER",
        help="holds carcassonne_tile.py and carcassonne_map.py",
    )
    add("--part", type=str.lower, choices=PARTS, default="long-b", help="default %(default)s")
    add("--jobs", type=int, metavar="N", help="submissions at a time (default: one a core)")
    add("--verbose", action="store_true", help="print each failure in full for a class too")
    carcassonne.set_defaults(run=_grade_class)

    tsuro = games.add_parser(
        "tsuro",
        parents=[shared],
        help="grade a program over the course's protocol",
        usage="%(prog)s [options] -- COMMAND...",
    )
    tsuro.add_argument("program", nargs="+", metavar="COMMAND", help="starts the student's program")
    tsuro.set_defaults(run=_grade_program)


def _check_usage(options: argparse.Namespace, submissions: int) -> None:
    """Finds wrong usage before the grading, not after it."""
    try:
        Limits(options.timeout, options.memory)
        _checked.seed(options.seed)
        _checked.positive(options.points, "points", 1e6)
        if getattr(options, "jobs", None) is not None:
            _checked.whole_number(options.jobs, "jobs", 1, 256)
    except RulesError as error:
        raise argparse.ArgumentError(None, f"--{error}") from None
    if options.gradescope and submissions > 1:
        raise argparse.ArgumentError(None, "--gradescope takes one submission at a time")
    outputs = [
        Path(name) for name in (options.json, options.csv, options.gradescope) if name is not None
    ]
    inputs = [Path(name) for name in getattr(options, "folders", [])]
    for path in outputs:
        if (
            path.is_dir()
            or not path.parent.is_dir()
            or not os.access(path if path.exists() else path.parent, os.W_OK)
        ):
            raise argparse.ArgumentError(None, f"cannot write a file at {path}")
        if [other.resolve() for other in outputs + inputs].count(path.resolve()) > 1:
            raise argparse.ArgumentError(None, f"{path} is named twice")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _grade_class(options: argparse.Namespace) -> int:
    folders: list[str] = options.folders
    _check_usage(options, len(folders))
    for folder in folders:
        os.stat(folder)
    settings = {name: getattr(options, name) for name in ("part", "seed", "timeout", "memory")}
    bar = progress_bar(len(folders), "submission") if len(folders) > 1 else None
    with ThreadPoolExecutor(options.jobs or _cores()) as pool:
        try:
            futures = [pool.submit(grade_carcassonne, folder, **settings) for folder in folders]
            for _ in as_completed(futures):
                if bar is not None:
                    bar.update()
        except KeyboardInterrupt:
            _child.interrupted.set()
            pool.shutdown(cancel_futures=True)
            _child.interrupted.clear()
            raise
        finally:
            if bar is not None:
                bar.close()
    return _finish(
        [future.result() for future in futures],
        options,
        details=options.verbose or len(folders) == 1,
    )


def _grade_program(options: argparse.Namespace) -> int:
    _check_usage(options, 1)
    report = grade_tsuro(
        options.program, seed=options.seed, timeout=options.timeout, memory=options.memory
    )
    return _finish([report], options, details=True)


def _finish(reports: list[Report], options: argparse.Namespace, *, details: bool) -> int:
    if options.json:
        write_whole(options.json, _formats.as_json(reports))
    if options.csv:
        write_whole(options.csv, _formats.as_csv(reports))
    if options.gradescope:
        write_whole(options.gradescope, _formats.as_gradescope(reports[0], options.points))
    for report in reports:
        print(_formats.as_text(report, details=details))
    if len(reports) > 1:
        print(f"{sum(report.passed for report in reports)} of {len(reports)} submissions passed")
    return 0 if all(report.passed for report in reports) else 1
