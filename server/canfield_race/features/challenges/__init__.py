"""Links to race the ghost of a recorded run."""
