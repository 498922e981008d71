"""Gamecraft 2.0: conflict and damage. docs/gamecraft.md has the rules that C1 to C14 stand for."""
