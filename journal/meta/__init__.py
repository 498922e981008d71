"""Commands about the record, not the game: undo, amend, sessions, disputes and seats."""
