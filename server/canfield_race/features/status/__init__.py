"""How the server is doing: its health, who is online, and its backups."""
