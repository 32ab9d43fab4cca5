"""What spans rooms: players, results, the daily, groups, challenges and finding people."""
