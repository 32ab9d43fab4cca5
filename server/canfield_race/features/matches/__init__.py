"""Matches as they are kept, and their pages."""
