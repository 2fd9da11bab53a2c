"""The workflows for GitHub."""

import base64
import json
import os
import shutil
import sys

import pytest
import yaml

from helpers import ROOT, run, unless_ci_skip
from planting import TAKES_FILLED, planted

CLASSROOM = ROOT / "examples" / "classroom" / "classroom.yml"


def test_the_workflows_pass_actionlint():
    if not (actionlint := shutil.which("actionlint")):
        unless_ci_skip("no actionlint on PATH")
    done = run(actionlint, CLASSROOM, *(ROOT / ".github" / "workflows").iterdir())
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.skipif(os.name != "posix", reason="the workflow runs bash")
def test_the_classroom_workflow_reports_points(tmp_path):
    (job,) = yaml.safe_load(CLASSROOM.read_text())["jobs"].values()
    steps = {step.get("name"): step.get("run") for step in job["steps"]}
    environment = {
        **os.environ,
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_OUTPUT": str(tmp_path / "output"),
    }
    options = {"env": environment, "cwd": planted(tmp_path / "clone", TAKES_FILLED)}
    command = f'tilerules() {{ "{sys.executable}" -m tilerules "$@"; }}\n'
    assert run("bash", "-ec", command + steps["Grade"], **options).returncode == 0
    assert (
        run(sys.executable, "-c", steps["Turn the report into points"], **options).returncode == 0
    )
    result = json.loads(base64.b64decode((tmp_path / "output").read_text().removeprefix("result=")))
    assert (result["status"], result["tests"][0]["score"]) == ("fail", 97.8)
    assert list(tmp_path.glob("feedback/*-feedback.html"))
