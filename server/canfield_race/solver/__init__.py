"""Searching deals: verdicts, hints, bots, grades and reviews. Pure but for a CPU clock."""
