"""Bulletins, backups, restoring, logs and the daily job."""
