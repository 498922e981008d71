"""What both games have: the roster, scenes, notes, possessions and tags."""
