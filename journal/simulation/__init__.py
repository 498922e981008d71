"""What plays by itself. It gives commands, so it stands apart from the readers."""
