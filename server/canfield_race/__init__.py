"""Canfield Race: a real-time race server for Canfield solitaire."""
