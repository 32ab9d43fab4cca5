"""Names and dailies that players have reported to the admins."""
