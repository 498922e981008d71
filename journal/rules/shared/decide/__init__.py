"""The deciders that both games use."""
