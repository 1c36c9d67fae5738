"""Switching, checking and inspecting, even when the daemon is broken."""
