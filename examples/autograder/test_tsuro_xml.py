import subprocess
import sys

from tilerules.generators import dragon_state
from tilerules.grading import assert_tsuro_turn
from tilerules.tsuro import from_xml, to_xml

COMMAND = [sys.executable, "submission/admin.py"]


def test_a_turn_in_xml(tmp_path):
    state = dragon_state(seed=0)
    # On Windows, `timeout` can fail if the input comes through a pipe.
    request = tmp_path / "request.xml"
    request.write_text("".join(f"{to_xml(value)}\n" for value in state))
    with request.open() as lines:
        output = subprocess.check_output(COMMAND, stdin=lines, text=True, timeout=5)
    got = [from_xml(line) for line in output.splitlines() if line.strip()]
    assert_tsuro_turn(state, got, is_program=True)
