"""What spans rooms, with a folder for each feature."""
