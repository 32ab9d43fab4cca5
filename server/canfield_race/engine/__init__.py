"""The rules of Canfield: cards, deals, moves, the board. Pure and immutable."""
