"""Verifying a campaign, exporting it, and rebuilding its caches."""
