"""What both Carcassonne assignments say of a failure."""

from tilerules.grading._checks.outcomes import Failure
from tilerules.grading._checks.spec import Feedback


class MapFeedback(Feedback):
    def hint(self, failure: Failure) -> str:
        if sum(step.call.name == "CarcassonneMap" for step in failure.case.steps) > 1:
            return "It takes two maps to show this. Do they share a class or global variable?"
        return ""
