"""The administrator: `legal-play?` and `play-a-turn`."""
