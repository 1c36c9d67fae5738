"""The agents' turns and the panes that follow them. A project's name is kept nowhere but here."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass
class Turn:
    host: str
    started: float
    heard: float  # its last sign of life
    project: str = ""
    pid: int = 0
    transcript: str = ""
    size: int = 0  # of the transcript, when last looked at
    outlived_the_hook: bool = False  # so the pid is the host's, and not a shell's
    blocked_at: float = 0.0  # when it began to wait for permission


class Notice(NamedTuple):
    host: str
    project: str
    kind: str  # finished or permission


@dataclass
class Waits:
    turns: dict[str, Turn] = field(default_factory=dict)  # by session
    notices: dict[str, Notice] = field(default_factory=dict)
    panes: int = 0
    band_until: float = 0.0
    looked_at: float = 0.0
    counted_until: float = 0.0  # answers up to here have been credited to a turn
