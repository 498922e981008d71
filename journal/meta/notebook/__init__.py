"""What the table knows of its world: pages and threads. They stand outside play."""
