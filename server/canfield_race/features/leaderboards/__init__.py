"""The daily's leaderboards, public and of a group."""
