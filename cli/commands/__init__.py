"""The verbs that every rule system has, a file a topic."""
