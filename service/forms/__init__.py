"""What a form is made of, and the way from a press of its button to a command."""
