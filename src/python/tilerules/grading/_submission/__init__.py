"""Which of one submission's files are the solution."""
