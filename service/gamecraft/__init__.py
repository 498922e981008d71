"""Gamecraft in the browser."""
