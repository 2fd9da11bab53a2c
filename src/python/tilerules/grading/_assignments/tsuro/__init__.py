"""The Tsuro assignments."""
