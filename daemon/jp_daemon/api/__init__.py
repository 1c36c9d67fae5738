"""The process and its HTTP routes. They hold no rules."""
