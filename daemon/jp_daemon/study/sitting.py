"""What a sitting must do, and which there are. A question's source names its sitting."""

from importlib import import_module
from typing import Protocol, cast

from jp_config.envelope import Result
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import Attempt
from jp_daemon.state.trainer import Trainer
from jp_display.views import ProgressView

SITTINGS = ("mock", "paper", "placement")  # each is a module in sittings/, imported when first met


class Sitting(Protocol):
    COMMAND: str

    def progress(self, t: Trainer) -> ProgressView: ...

    def take(
        self,
        t: Trainer,
        question: Question,
        attempt: Attempt,
        sender: str,
        grade: Grade | None = None,
    ) -> Result:
        """Records or holds the answer, and gives the next question or the outcome."""


def sitting_of(question: Question) -> Sitting | None:
    if question.source not in SITTINGS:
        return None
    return cast(Sitting, import_module(f"jp_daemon.sittings.{question.source}"))
