"""The trainer's daemon. Only this package opens the database."""
