import subprocess
import sys

from tilerules.generators import dragon_state
from tilerules.grading import assert_tsuro_turn
from tilerules.tsuro import from_xml, to_xml

COMMAND = [sys.executable, "submission/admin.py"]


def test_a_turn_in_xml():
    state = dragon_state(seed=0)
    request = "".join(f"{to_xml(value)}\n" for value in state)
    output = subprocess.check_output(COMMAND, input=request, text=True, timeout=5)
    got = [from_xml(line) for line in output.splitlines() if line.strip()]
    assert_tsuro_turn(state, got, is_program=True)
