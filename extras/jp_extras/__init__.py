"""Programs that run in an extra's own environment. Each stands alone, and imports nothing of ours."""
