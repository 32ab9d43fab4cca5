"""How each player came to the server, and shutting the ways in."""
