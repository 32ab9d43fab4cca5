"""Each player's results, and what they add up to."""
