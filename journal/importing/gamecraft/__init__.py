"""Importing a Gamecraft party."""
