"""Sphinx's settings for the site."""

import os
import shutil
import sys
from pathlib import Path

from tilerules import __version__

project, release = "tilerules", __version__
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinxcontrib.programoutput"]
myst_heading_anchors = 3
# Docstrings put code between single backticks.
default_role = "code"
autodoc_default_options = {"members": True, "member-order": "groupwise"}
autodoc_typehints = "none"
html_theme = "furo"
html_show_copyright = False
html_show_sourcelink = False

# The page of commands runs "python", which must be this one.
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])

nb_execution_mode = "force"
nb_execution_in_temp = True
nb_execution_timeout = 200
nb_execution_raise_on_error = True
# A widget needs a kernel, so a page shows its text instead.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]
nb_ipywidgets_js = {}

# Sphinx reads only what is in this folder.
_HERE = Path(__file__).parent
(_HERE / "tutorials").mkdir(exist_ok=True)
for _notebook in (_HERE.parent / "examples").glob("*.ipynb"):
    shutil.copy2(_notebook, _HERE / "tutorials")
