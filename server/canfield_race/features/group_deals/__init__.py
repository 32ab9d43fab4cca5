"""A deal that a member posts to a group, and that each member plays when they can."""
