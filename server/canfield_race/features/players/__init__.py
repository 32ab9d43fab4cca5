"""Players, their devices and their names."""
