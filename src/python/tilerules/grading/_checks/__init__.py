"""What is asked of a solution, and how its answers are compared."""
