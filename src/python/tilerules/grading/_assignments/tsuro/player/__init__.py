"""A player that connects to a referee."""
