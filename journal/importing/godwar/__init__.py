"""Importing a GodWar party."""
