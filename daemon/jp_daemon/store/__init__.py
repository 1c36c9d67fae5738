"""reviews.db: its schema, queries and backups."""
