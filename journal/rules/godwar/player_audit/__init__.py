"""GodWar from a player's part of the record: what they know, and what they can check."""
