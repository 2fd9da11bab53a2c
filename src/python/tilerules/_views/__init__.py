"""The tables and the map editor, which a notebook or a web page shows."""
