"""Playing GodWar by itself."""
