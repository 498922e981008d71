"""Reading a Gamecraft campaign."""
