"""Work that no caller waits for: bulletins, backups, dealing rooms and the daily job."""
