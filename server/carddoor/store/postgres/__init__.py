"""What is particular to PostgreSQL: several hosts, several writers, and a link that can break."""
