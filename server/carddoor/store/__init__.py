"""The database: its schema, queries, migrations and backups."""
