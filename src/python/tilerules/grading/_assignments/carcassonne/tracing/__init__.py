"""The project in four parts: tiles, the map, and tracing roads and cities."""
