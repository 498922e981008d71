"""Playing Gamecraft by itself."""
