"""The optional dictionary and voice. They work in files and processes of their own, never in the daemon's memory."""
