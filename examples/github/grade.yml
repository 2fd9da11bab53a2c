# Grades each push of a student's repository. In the template repository, put this file in
# .github/workflows, and the manylinux x86_64 wheel of tilerules in .github/grader.
# Students can read and change both, so grade their clones yourself for the grades that count.
name: Grade

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install the grader
        run: python -m pip install .github/grader/tilerules-*.whl
      - name: Grade
        # Indented, the report is a block of code, so nothing in it is read as Markdown.
        shell: bash
        run: |
          tilerules grade carcassonne . --single --part long-b --html "$RUNNER_TEMP/feedback" |
            sed 's/^/    /' >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: feedback
          path: ${{ runner.temp }}/feedback/*-feedback.html
