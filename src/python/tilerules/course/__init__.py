"""A class: its downloads, its gradebook, the uploads, the pages and the hand-out."""

from tilerules.course._downloads import Download
from tilerules.course._gradebook import Gradebook
from tilerules.course._handout import save_handout
from tilerules.course._outputs import Outputs
from tilerules.course._pages import save_pages
from tilerules.course._roster import Person, Roster, read_roster
from tilerules.course._summary import as_summary
from tilerules.course._tables import as_csv, as_json
from tilerules.course._uploads import as_canvas, as_moodle
from tilerules.course._writer import Writer

__all__ = [
    "Download",
    "Gradebook",
    "Outputs",
    "Person",
    "Roster",
    "Writer",
    "as_canvas",
    "as_csv",
    "as_json",
    "as_moodle",
    "as_summary",
    "read_roster",
    "save_handout",
    "save_pages",
]

# Pickles name a class by its module, so that must be the public one.
for _public in (Download, Gradebook, Outputs, Person, Roster, Writer):
    _public.__module__ = __name__
