"""What the home page tells a player of their groups."""
