"""The dialogs that every rule system has. Each is a form, built when its address is opened."""
