"""Looking after the stored data as a whole: backups, restores and retention."""
