"""What runs any rule system: deciding, chance, amending by intent, and a player's audit."""
