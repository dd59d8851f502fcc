"""The database: tables, connections, migrations and backups."""
