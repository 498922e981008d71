"""Rule systems, and what they share. Nothing here knows of storage, clocks or global chance."""
