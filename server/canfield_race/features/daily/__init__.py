"""One deal a day, for everybody."""
