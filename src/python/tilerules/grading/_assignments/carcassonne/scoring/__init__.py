"""The rules checker: tiles, meeples and scores."""
