"""Admins: who they are, and the log of what they did."""
