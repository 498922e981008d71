"""The `journal` command. Nothing in this package is public API but the command itself."""
