"""A deal that people play at different times, with one ranked attempt each."""
