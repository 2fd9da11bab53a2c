"""Untidy downloads of one class, as each platform makes them.

Zoë is right, Bob takes a filled square, Cy is late and right, and Di handed in no code.
"""

from planting import TAKES_FILLED, sources, under, zipped

RIGHT, WRONG = sources(), sources(TAKES_FILLED)
STARTER = dict.fromkeys(RIGHT, "# Write your code here.\n")
STRAYS = {".DS_Store": "", "__MACOSX/._x": "", "notes to self.txt": ""}

CANVAS = STRAYS | {
    "núñezzoë_101_9001_carcassonne_tile-1.py": RIGHT["carcassonne_tile.py"],
    "núñezzoë_101_9002_carcassonne_map (1)-2.py": RIGHT["carcassonne_map.py"],
    "team_2_102_9003_hw 5.zip": zipped(under("hw 5/", WRONG)),
    "leecy_LATE_103_9004_carcassonne_tile.py": "from tiles import *",
    "leecy_LATE_103_9005_carcassonne_map.py": RIGHT["carcassonne_map.py"],
    "leecy_LATE_103_9006_tiles-1.py": RIGHT["carcassonne_tile.py"],
    "doedi_104_text.html": "<p>Sorry!</p>",
}

MOODLE = STRAYS | {
    **under("Zoë Núñez_101_assignsubmission_file_/", RIGHT),
    "Zoë Núñez_101_assignsubmission_onlinetext_/onlinetext.html": "",
    "=Bob O'Neil & Co_102_assignsubmission_file/hw.zip": zipped(WRONG),
    **under("Cy Lee_103_assignsubmission_file_", RIGHT),
    "Di Doe_104_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry!</p>",
}

METADATA = """---
submission_1:
  :submitters:
  - :name: !binary |-
      Wm/DqyBOw7rDsWV6
    :sid: 00101
    :email: z@example.edu
  :created_at: 2024-01-15 09:30:00.123456000 Z
  :history:
  - :submitters: []
    :id: 7
...
submission_2:
  :submitters:
  - :name: "Bob <script>alert(1)</script>"
    :sid: '102'
submission_3:
  :submitters:
  - :name: Cy Lee
    :sid: '103'
  - :name: Cy's Partner
    :sid:
submission_4:
  :submitters:
  - :name: Di Doe
    :sid: '104'
"""
GRADESCOPE = under(
    "assignment_77_export/",
    STRAYS
    | {"submission_metadata.yml": METADATA, "submission_4/essay.pdf": ""}
    | under("submission_1/", RIGHT | {"metadata.yml": ""})
    | under("submission_2/hw/", WRONG)
    | under("submission_3/", RIGHT),
)

CLONE = {".git/HEAD": "", ".github/workflows/classroom.yml": "", "README.md": ""}
CLASSROOM = STRAYS | {
    **under("hw-5-zoe-n/", CLONE | STARTER | under("solution/", RIGHT)),
    **under("hw-5-bob/", CLONE | WRONG),
    **under("hw-5-cy/", CLONE | RIGHT),
    **under("hw-5-di/", CLONE),
    "pictures/board.png": "",
}
