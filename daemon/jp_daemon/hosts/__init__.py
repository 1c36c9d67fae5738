"""Each host's payloads as neutral events, and neutral replies as its JSON."""

from jp_daemon.hosts import claude, codex, gemini

ADAPTERS = {"claude": claude, "codex": codex, "gemini": gemini}
