"""What every command works with: the clock, the profile, the database and the warm state."""
