"""Keeping open screens up to date: the hub, streams, fragments, and work that takes long."""
