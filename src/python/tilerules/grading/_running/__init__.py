"""Running a student's code within limits."""
