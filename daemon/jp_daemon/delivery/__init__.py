"""When and how a question reaches the learner unasked."""
