"""Metrics for Prometheus, and a health check. Each worker records; one process serves the sum."""
