"""Closed rounds, their replays and their reviews."""
