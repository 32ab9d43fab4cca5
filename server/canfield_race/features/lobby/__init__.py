"""Making a room, and finding one."""
