"""Gamecraft's part of a recap."""
