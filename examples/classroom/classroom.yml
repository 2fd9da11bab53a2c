# Grades each push of a student's repository. In the template repository, put this file in
# .github/workflows, and the manylinux x86_64 wheel of tilerules in .github/grader.
# Students can read and change both, so grade their clones yourself for the grades that count.
name: Autograding Tests

on:
  push:
  workflow_dispatch:

permissions:
  actions: read
  contents: read

jobs:
  run-autograding-tests:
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
        # Status 1 only means that a check failed.
        run: |
          tilerules grade carcassonne . --single --part long-b \
            --json "$RUNNER_TEMP/report.json" --html "$RUNNER_TEMP/feedback" || [ $? -eq 1 ]
      - name: Turn the report into points
        id: tilerules
        shell: python
        run: |
          import base64, json, os, pathlib

          report = pathlib.Path(os.environ["RUNNER_TEMP"], "report.json")
          (submission,) = json.loads(report.read_bytes())["submissions"]
          status = "pass" if submission["passed"] else "fail"
          points = round(100 * submission["score"], 1)
          test = {"name": "tilerules", "status": status, "score": points, "line_no": 0}
          result = {"version": 1, "status": status, "max_score": 100, "tests": [test]}
          with open(os.environ["GITHUB_OUTPUT"], "a") as output:
              print("result=" + base64.b64encode(json.dumps(result).encode()).decode(), file=output)
      - uses: actions/upload-artifact@v7
        with:
          name: feedback
          path: ${{ runner.temp }}/feedback/*-feedback.html
      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          TILERULES_RESULTS: ${{ steps.tilerules.outputs.result }}
        with:
          runners: tilerules
