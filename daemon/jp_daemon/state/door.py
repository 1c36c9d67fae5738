"""The way into the study room, from `jp open` until it has gone unused."""

import math
import secrets
import socket
from dataclasses import dataclass, field

UNUSED_SECONDS = 2 * 3600
LINK_SECONDS = 10 * 60


@dataclass
class Door:
    listener: socket.socket
    port: int
    used_at: float
    links: dict[str, float] = field(default_factory=dict)  # each secret, and when it was made
    keys: set[str] = field(default_factory=set)  # one for each browser that came in

    def link(self, now: float) -> str:
        secret = secrets.token_urlsafe(24)
        self.links[secret] = self.used_at = now
        return f"http://127.0.0.1:{self.port}/?secret={secret}"

    def admit(self, secret: str, now: float) -> str | None:
        """A secret works once."""
        if now - self.links.pop(secret, -math.inf) > LINK_SECONDS:
            return None
        self.keys.add(key := secrets.token_urlsafe(32))
        return key

    def is_unused(self, now: float) -> bool:
        return now - self.used_at > UNUSED_SECONDS
