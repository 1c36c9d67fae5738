"""The study room: the commands that a page may call, and their results as HTML. It holds no rules."""
