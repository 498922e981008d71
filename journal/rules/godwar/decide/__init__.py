"""GodWar's deciders, a file a topic. `system.py` lists them."""
