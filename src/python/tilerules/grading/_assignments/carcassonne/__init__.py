"""The two Carcassonne assignments."""
