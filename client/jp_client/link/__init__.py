"""Reaching the daemon."""
