"""Telling players what they have missed, by Web Push and in a group's chat."""
