"""Searching, off the event loop: the process pool and what is asked of it."""
