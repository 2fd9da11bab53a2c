"""The shrinker, on made-up failures."""

from tilerules.grading._checks.calls import Name, Step
from tilerules.grading._judging.shrink import shrink


def steps(*numbers):
    return tuple(Step(Name("f" if number % 2 else "g")(number)) for number in numbers)


def numbers(trial):
    return [step.call.arguments[0] for step in trial]


def test_only_the_steps_that_matter_are_left_in_few_runs():
    runs = []

    def fails(trial):
        runs.append(trial)
        return trial if {7, 150, 299} <= set(numbers(trial)) else None

    assert numbers(shrink(steps(*range(300)), fails)) == [7, 150, 299]
    assert len(runs) < 100


def test_steps_that_can_only_go_together_go():
    def fails(trial):
        return (
            trial
            if len({4, 5, 6} & set(numbers(trial))) in (0, 3) and 3 in numbers(trial)
            else None
        )

    assert numbers(shrink(steps(*range(9)), fails)) == [3, 8]


def test_a_failure_that_comes_earlier_cuts_the_case_there():
    def fails(trial):
        return trial[: numbers(trial).index(2) + 1] if 2 in numbers(trial) else None

    assert numbers(shrink(steps(*range(20)), fails)) == [2]


def test_simpler_variants_are_followed_to_the_last_that_fails():
    def halved(trial):
        yield steps(numbers(trial)[0] // 2)

    found = shrink(steps(1, 100), lambda trial: trial if numbers(trial)[-1] > 10 else None, halved)
    assert numbers(found) == [12]
