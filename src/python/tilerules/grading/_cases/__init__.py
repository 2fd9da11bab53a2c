"""The cases and comparisons from which the assignments' checks are made."""
