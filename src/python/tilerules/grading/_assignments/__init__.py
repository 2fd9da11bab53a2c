"""The built-in assignments. No other part of the grader knows of any game."""
