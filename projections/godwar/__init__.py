"""Reading a GodWar campaign."""
