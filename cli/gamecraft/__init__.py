"""Gamecraft 2.0 at the command line."""
