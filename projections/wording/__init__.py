"""Putting things into words: lines, narration, times, and commands as they are typed."""
