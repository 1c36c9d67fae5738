"""History in and out: import, export, sync and backups."""
