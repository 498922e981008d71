"""GodWar in the browser."""
