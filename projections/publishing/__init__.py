"""A whole campaign as files to hand out: a static site, or an Obsidian vault."""
