"""The Redis client, the kinds of key, jobs, health checks and the private Redis."""
