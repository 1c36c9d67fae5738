"""Work that the learner's own model does, under the engine's rules."""
