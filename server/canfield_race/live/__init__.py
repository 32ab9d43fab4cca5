"""Rooms while they are in use: this process's replicas of them, and their viewers."""
