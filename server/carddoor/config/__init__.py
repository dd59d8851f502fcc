"""The settings: one TOML file, a default for everything, and the environment on top."""
