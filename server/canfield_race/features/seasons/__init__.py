"""A group's seasons, honours and ratings."""
