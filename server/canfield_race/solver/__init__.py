"""Verdicts, hints, bots, grades and reviews. This package does no I/O, but reads the CPU clock."""
