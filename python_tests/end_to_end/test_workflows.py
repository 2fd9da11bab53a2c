"""The workflows for GitHub."""

import os
import shutil
import sys

import pytest
import yaml

from helpers import ROOT, run, unless_ci_skip
from planting import TAKES_FILLED, planted

EXAMPLE = ROOT / "examples" / "github" / "grade.yml"


def test_the_workflows_pass_actionlint():
    if not (actionlint := shutil.which("actionlint")):
        unless_ci_skip("no actionlint on PATH")
    done = run(actionlint, EXAMPLE, *(ROOT / ".github" / "workflows").iterdir())
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.skipif(os.name != "posix", reason="the workflow runs bash")
def test_the_example_writes_a_job_summary(tmp_path):
    (job,) = yaml.safe_load(EXAMPLE.read_text())["jobs"].values()
    (step,) = (step["run"] for step in job["steps"] if step.get("name") == "Grade")
    summary = tmp_path / "summary"
    environment = {**os.environ, "RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary)}
    options = {"env": environment, "cwd": planted(tmp_path / "clone", TAKES_FILLED)}
    command = f'tilerules() {{ "{sys.executable}" -m tilerules "$@"; }}\n'
    assert run("bash", "-eo", "pipefail", "-c", command + step, **options).returncode == 1
    lines = summary.read_text().splitlines()
    assert "97.5%" in lines[0]
    assert all(line.startswith("    ") for line in lines)
    assert list(tmp_path.glob("feedback/*-feedback.html"))
