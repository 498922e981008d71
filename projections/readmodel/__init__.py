"""The read model: a campaign as tidy tables in a separate, disposable SQLite file."""
