"""Reading the notebook: pages that fill themselves from play, threads, and links between them."""
