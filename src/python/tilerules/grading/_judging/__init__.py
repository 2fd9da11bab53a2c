"""From a solution's answers to its report."""
