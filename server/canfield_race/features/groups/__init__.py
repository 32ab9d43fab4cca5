"""Private groups, their rooms and their game nights."""
