"""Typed views of what the service returns, and their wording and layout."""
