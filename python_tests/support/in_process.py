"""Grading without a child process, which is quick. Steps are limited, but time is not."""

import dataclasses
import runpy

from tilerules.grading._assignments.tsuro.administrator.session import TurnSession
from tilerules.grading._running.command import CommandRunner


class TsuroRules(TurnSession):
    """A scripted program: the rules that `planting.tsuro_program` names, without the XML."""

    names = None

    def answers(self, case, trial):
        self.names = self.names or runpy.run_path(self.command[2])
        yield [step.call.evaluate(self.names) for step in case.steps]


def in_process(assignment):
    if assignment.takes_command:
        return dataclasses.replace(assignment, runner=CommandRunner(TsuroRules))
    runner = dataclasses.replace(assignment.runner, in_process=True)
    return dataclasses.replace(assignment, runner=runner)


def grade_in_process(assignment, given):
    return in_process(assignment).grade(given)
