"""Finding the moments of a session, and telling each as a sentence."""
