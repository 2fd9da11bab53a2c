"""The options of `tilerules grade`, and the assignment that they describe."""

import argparse
import os
from collections.abc import Mapping, Sequence
from typing import Any

from tilerules import _checked
from tilerules._errors import RulesError, SettingError
from tilerules.grading import BUILT_IN, Assignment, load_assignment

_SETTINGS = (
    *("only", "skip", "hidden", "weights", "adapter", "build", "run", "user", "env"),
    *("seed", "timeout", "memory", "tests"),
)


def _weight(text: str) -> tuple[str, float]:
    try:
        return _checked.named_number(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not CHECK=NUMBER, such as get=5") from None


def add_assignments(
    grade: argparse.ArgumentParser, words: Sequence[str], *, folders: bool = False
) -> list[argparse.ArgumentParser]:
    """A parser for each built-in assignment, and for the .py file if `words` begin with one.

    With `folders` they may also begin with a gradebook, which takes the options of any assignment.
    """
    choices = grade.add_subparsers(
        required=True,
        dest="assignment",
        metavar="ASSIGNMENT",
        help="one of these, or a .py file that sets `assignment`"
        + (", or a gradebook" if folders else ""),
    )
    known = {name: (one.summary, one.options) for name, one in BUILT_IN.items()}
    known |= {word: ("your own", []) for word in words[:1] if word.lower().endswith(".py")}
    if folders and words and words[0] not in BUILT_IN and os.path.isdir(words[0]):
        known[words[0]] = (
            "a gradebook",
            [one for other in BUILT_IN.values() for one in other.options],
        )
    parsers = []
    for name, (summary, options) in known.items():
        # argparse takes a help text and a program's name for format strings.
        prog = f"{grade.prog} {name}".replace("%", "%%")
        parser = choices.add_parser(name, help=summary, description=summary, prog=prog)
        group = parser.add_argument_group("what is graded")
        for option in options:
            group.add_argument(
                f"--{option.name.replace('_', '-')}", help=option.help, **option.details
            )
        parser.set_defaults(own=[option.name for option in options])
        _add_settings(group.add_argument)
        parsers.append(parser)
    return parsers


def _add_settings(add: Any) -> None:
    names = {"action": "append", "metavar": "CHECK"}
    add(
        "--only",
        **names,
        help="grade only this check. CHECK may contain * and ?. You can repeat this option",
    )
    add("--skip", **names, help="leave this check out. You can repeat this option")
    add(
        "--hide",
        **names,
        dest="hidden",
        help="count this check, but do not show it to students. You can repeat this option",
    )
    add(
        "--weight",
        action="append",
        type=_weight,
        dest="weights",
        metavar="CHECK=N",
        help="give this check the weight N. You can repeat this option",
    )
    add(
        "--adapter",
        metavar="FILE",
        help="a Python file that gives the students' own design the assignment's names",
    )
    add(
        "--build",
        action="append",
        metavar="COMMAND",
        help="the command that builds each program. You can repeat this option",
    )
    add(
        "--run",
        metavar="COMMAND",
        help="the command that starts each program, in its student's folder",
    )
    add(
        "--user",
        metavar="NAME",
        help="run the students' code as this user. The grader must run as root",
    )
    add(
        "--env",
        action="append",
        metavar="NAME[=VALUE]",
        help="pass this environment variable to the students' code. You can repeat this option",
    )
    add("--tests", action="store_const", const=True, help="grade the students' own test_*.py")
    add("--points", type=float, help="the points for a perfect solution (default 100)")
    add("--seed", type=int, metavar="N", help="each seed gives different test cases (default 0)")
    add(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help=(
            "the time limit of a small call. The other limits on time and steps change with it "
            "(default 2)"
        ),
    )
    add(
        "--memory",
        type=int,
        metavar="MB",
        help="the memory limit of each submission (default 1024)",
    )


def settings(options: argparse.Namespace) -> dict[str, Any]:
    """The settings that were given, as `load_assignment` takes them."""
    given = {name: getattr(options, name, None) for name in (*options.own, *_SETTINGS)}
    given["weights"] = given["weights"] and dict(given["weights"])
    return {name: value for name, value in given.items() if value is not None}


def assignment(
    options: argparse.Namespace, name: str = "", flags: Mapping[str, Any] | None = None
) -> Assignment:
    """Finds wrong settings and faulty checks before the grading, not after it."""
    try:
        if options.points is not None:
            _checked.positive(options.points, "points", 1e6)
        chosen = load_assignment(name or options.assignment, **(flags or settings(options)))
        chosen.record_checks()
    except SettingError as error:
        raise argparse.ArgumentError(None, f"--{error}") from None
    except (RulesError, TypeError) as error:
        raise argparse.ArgumentError(None, str(error)) from None
    return chosen
