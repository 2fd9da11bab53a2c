"""One report as text, a page, pytest tests or Gradescope's results."""
