"""Sheets and summaries: how characters, groups and tasks stand."""
