from tilerules.grading import carcassonne_tests

test_checks = carcassonne_tests("submission", part="short-b")
