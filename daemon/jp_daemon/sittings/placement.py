"""`jp placement`: a short adaptive test of what is already known."""

from jp_config.envelope import Result, hold, ok
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import LEVELS, TYPE_NAMES, TYPES
from jp_daemon.domain.formats import READING
from jp_daemon.domain.questions import Grade, Question
from jp_daemon.domain.records import Attempt
from jp_daemon.state.recording import close_question, open_question
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking, texts
from jp_daemon.study.answering import practise
from jp_daemon.study.composing import question_from
from jp_display.layout import table
from jp_display.messages import tr
from jp_display.views import ProgressView

COMMAND = "placement"
MOST, FEWEST = 40, 24
SURE_ENOUGH = 0.5  # the spread of each type's ability
PASSAGES_AT = (11, 22)
_TURNS = ("vocab", "grammar", "vocab", "kanji")


def _ask(t: Trainer, number: int, sender: str) -> Result | None:
    """From the bucket whose answer is the least predictable."""
    learner = t.learner
    sure = number >= FEWEST and all(learner.estimate.spread(kind) < SURE_ENOUGH for kind in TYPES)
    buckets = [
        b for b, ids in learner.unseen.items() if ids and b[0] == _TURNS[number % len(_TURNS)]
    ]
    if sure or number >= MOST or not buckets:
        return None
    if number in PASSAGES_AT and (item := texts.choose(t, READING, "passage")):
        open_question(t, passage := question_from(t, item, "placement"), sender)
        return asking.shown(t, passage)
    bucket = min(
        buckets,
        key=lambda b: abs(learner.estimate.known(b) - 0.55) + t.rng.random() * 0.15 + b[2] / 40,
    )
    ids = list(learner.unseen[bucket])
    t.rng.shuffle(ids)
    question = asking.first_question(t, ids, None, "placement", long=False)
    if not question:
        return None
    open_question(t, question, sender)
    return asking.shown(t, question)


def _finish(t: Trainer) -> Result:
    answered = len(t.desk.get("placement")["answers"])
    t.desk.put("placement", None)
    shares: dict[str, dict[str, float]] = {kind: {} for kind in TYPES}
    for kind, level in dict.fromkeys(bucket[:2] for bucket in catalog.members()):
        chances = [t.learner.estimate.known(b) for b in catalog.members() if b[:2] == (kind, level)]
        shares[kind][level] = round(sum(chances) / len(chances), 2)
    rows = [["", *LEVELS]] + [
        [
            TYPE_NAMES[k].of(t.profile.language),
            *(f"{shares[k][n]:.0%}" if n in shares[k] else "" for n in LEVELS),
        ]
        for k in TYPES
    ]
    head = tr("From {answered} answers, you probably know about:", answered=answered)
    right, read = texts.by_format(texts.first_tries(t, READING)).get("passage", (0, 0))
    tail = tr("Short texts: {right} of {read} right.", right=right, read=read) + "\n"
    tail += tr(
        "Practice skips what you probably know. `jp sift` finds the holes, at a second a word; then `jp plan`."
    )
    return ok("placed", f"{head}\n{table(rows)}\n{tail}", answered=answered, known=shares)


def go_on(t: Trainer, result: Result, sender: str) -> None:
    """Adds the next question, or the outcome, to an answer's result."""
    state = t.desk.get("placement")
    state["answers"].append(result.data["question_id"])
    t.desk.put("placement", state)
    following = _ask(t, len(state["answers"]), sender)
    step = following or _finish(t)
    result.data |= {
        "verdict": result.text,
        "next" if following else "report": step.data | {"text": step.text},
    }
    result.text += f"\n\n{step.text}"


def progress(t: Trainer) -> ProgressView:
    state = t.desk.get("placement")
    return ProgressView(len(state["answers"]) + 1, state["total"])


def take(
    t: Trainer, question: Question, attempt: Attempt, sender: str, grade: Grade | None = None
) -> Result:
    result = practise(t, question, grade or Grade(attempt.correct, None), attempt)
    go_on(t, result, sender)
    return result


def placement(t: Trainer, pause: bool = False, sender: str = "") -> Result:
    asking.refuse_in_a_sitting(t, unless="placement")
    question = t.learner.open_question if asking.sitting(t) else None
    if pause:
        if not question:
            raise hold("no_sitting", tr("No placement test is under way."))
        close_question(t, question)
        return ok(
            "paused",
            tr("Paused. `jp placement` goes on from here."),
        )
    if question:
        t.desk.show(sender, question.id)
        return asking.shown(t, question)
    with t.writing():
        state = t.desk.get("placement") or {"answers": [], "total": MOST}
        t.desk.put("placement", state)
        return _ask(t, len(state["answers"]), sender) or _finish(t)
