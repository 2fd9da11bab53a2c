"""Grading without a child process, which is quick. It suits wrong answers, not hangs."""

import copy
import dataclasses
import importlib
import operator
import runpy
import sys
from functools import cache

from tilerules.grading._assignments.tsuro.administrator.session import TurnSession
from tilerules.grading._checks import wire
from tilerules.grading._checks.outcomes import NoAnswer
from tilerules.grading._running.command import CommandRunner
from tilerules.grading._running.python import PythonRunner, PythonSession, _Way
from tilerules.grading._running.session import Start

compiled = cache(lambda source: compile(source, "<check>", "eval"))


class Calls:
    """Makes a session's calls here, on the names that `load` gives."""

    quick_share = 1
    names = None

    def answers(self, case, trial):
        if trial.start is not Start.USED or not self.names:
            self.names = self.load()
            self.starts += trial.start is Start.NEW
        scope, answers = {"deepcopy": copy.deepcopy, "is_": operator.is_, **self.names}, []
        encode = wire.Encoder().encode
        try:
            for step in case.steps:
                value = scope[step.into] = eval(compiled(step.call.source), scope)
                answers.append(wire.decode(encode(value)) if step.is_question else None)
        except (Exception, SystemExit) as error:
            yield answers
            is_crash = isinstance(error, NameError | SystemExit)
            raise NoAnswer("crash" if is_crash else "raised", f"raised {error!r}") from None
        yield answers

    def repro_passes(self, failure):
        return False


class Modules(Calls, PythonSession):
    def load(self):
        before = set(sys.modules)
        sys.path.insert(0, self.folder)
        try:
            files = self._files.items()
            return {name: getattr(importlib.import_module(file[:-3]), name) for name, file in files}
        finally:
            sys.path.remove(self.folder)
            for name in set(sys.modules) - before:
                if str(getattr(sys.modules[name], "__file__", "")).startswith(self.folder):
                    del sys.modules[name]


class TsuroRules(Calls, TurnSession):
    """Calls the rules that `planting.tsuro_program` names, without the XML in between."""

    def load(self):
        return runpy.run_path(self.command[2])


def grade_in_process(assignment, given):
    if assignment.takes_command:
        return dataclasses.replace(assignment, runner=CommandRunner(TsuroRules)).grade(given)

    class Runner(PythonRunner):
        def sessions(self, solution, limits):
            session = Modules(solution, _Way(), self.files, limits)
            session.folder = str(given)
            yield session

    return dataclasses.replace(assignment, runner=Runner(assignment.files)).grade(given)
