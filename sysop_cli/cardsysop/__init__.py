"""The sysop's program: one module a command group, with no rules or SQL of its own."""
