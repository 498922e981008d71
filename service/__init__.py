"""The HTTP API and the web table. The routes are public API; nothing importable here is."""
