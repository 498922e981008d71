"""GodWar: a tarot-driven rule system. docs/godwar.md has the rules that G1 to G39 stand for."""
