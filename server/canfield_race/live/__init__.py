"""Rooms while somebody is in them: replicas, broadcasts and deadlines."""
