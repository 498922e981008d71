"""The recap: an evening told as a story, from the events alone."""
