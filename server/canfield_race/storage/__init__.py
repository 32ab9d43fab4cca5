"""The Redis client, keys, the clock, jobs, health checks and the private Redis."""
