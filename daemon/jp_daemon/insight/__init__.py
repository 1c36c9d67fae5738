"""Where the learner stands, and whether that is enough."""
