"""Every rule of a race. Pure: decks, bots' moves and the time arrive as arguments."""
