"""GodWar's part of a recap."""
