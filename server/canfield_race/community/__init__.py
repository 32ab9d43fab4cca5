"""People and how they find each other: players, challenges, public rooms, quick race."""
