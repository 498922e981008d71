"""The group's chat channel: what is posted there, and how it gets there."""
