"""Users' words after they are recorded: rewording them, sharing them and taking them back."""
