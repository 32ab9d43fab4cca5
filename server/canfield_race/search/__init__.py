"""Runs the solver in other processes, so that a search never blocks the event loop."""
