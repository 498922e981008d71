"""GodWar: a tarot-driven rule system. docs/godwar.md has the rules that G1, G2 and so on stand for."""
