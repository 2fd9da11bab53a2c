"""Results as text, tables, pages and files."""
