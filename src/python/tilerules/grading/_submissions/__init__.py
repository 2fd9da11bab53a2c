"""Whose files are whose, and which of them are the solution."""
