"""Sphinx's settings for the site."""

project = "tilerules"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
# Docstrings put code between single backticks.
default_role = "code"
autodoc_default_options = {"members": True, "member-order": "groupwise"}
autodoc_typehints = "none"
html_theme_options = {"page_width": "1100px"}
html_show_copyright = False
