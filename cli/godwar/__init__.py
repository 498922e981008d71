"""GodWar at the command line."""
