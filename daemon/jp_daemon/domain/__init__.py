"""Pure rules. The time and the random source are arguments."""
