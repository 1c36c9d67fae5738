"""`jp profile`: what the learner told us, what we inferred, and where the two pull apart."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from jp_config.envelope import Result, ok
from jp_daemon.domain.concepts import TYPE_NAMES
from jp_daemon.domain.confusions import SLIPS
from jp_daemon.domain.policy import QUESTION_PATIENCE
from jp_daemon.domain.records import Mark
from jp_daemon.insight.coverage import coverage
from jp_daemon.insight.mistakes import book
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_display.messages import later, phrase, tr

ENOUGH_OFFERS = 10
MOSTLY = 0.7
INTENSITY_NAMES = {
    "light": phrase("light"),
    "normal": phrase("normal"),
    "intensive": phrase("intensive"),
}
_MARKED = {
    Mark.KNOWN: later("{count} marked known: {names}"),
    Mark.SUSPEND: later("{count} suspended: {names}"),
    Mark.NOTE: later("{count} given a hint: {names}"),
}
_STATED = (
    "level",
    "exam_date",
    "language",
    "intensity",
    "inject_rate",
    "work_hours",
    "daily_new_count",
)


@dataclass(frozen=True)
class Belief:
    claim: str
    evidence: str
    kind: str = ""
    subject: str = ""
    change: dict[str, Any] = field(default_factory=dict)  # the profile values that would settle it


def _told(t: Trainer) -> list[Belief]:
    profile = t.profile
    found = [
        Belief(tr("{key} is {value}", key=key, value=getattr(profile, key)), "profile.yaml")
        for key in _STATED
        if key in profile.model_fields_set
    ]
    for kind, claim in _MARKED.items():
        if marks := t.learner.marks(kind):
            names = [lookup.name_of(t, i) for i in list(marks)[-5:]] + (
                ["…"] if len(marks) > 5 else []
            )
            found.append(Belief(tr(claim, count=len(marks), names=", ".join(names)), f"jp {kind}"))
    return found


def _inferred(t: Trainer) -> list[Belief]:
    learner, found = t.learner, []
    for kind, counts in coverage(t).items():
        if counts["seen"]:
            found.append(
                Belief(
                    tr(
                        "you know about {known:.0%} of N5 to N2 {kind}",
                        known=counts["known"] / counts["total"],
                        kind=TYPE_NAMES[kind],
                    ),
                    tr("answers on {seen} concepts", seen=counts["seen"]),
                )
            )
    if learner.pace.measured:
        found.append(
            Belief(
                tr(
                    "you give {per_active_day:.0f} answers on a day of study",
                    per_active_day=learner.pace.per_active_day,
                ),
                tr("the last four weeks"),
            )
        )
    slips = Counter(c.slip for c in book(t) if c.rival for _ in range(c.times))
    if slips.total() >= 5:
        slip, count = slips.most_common(1)[0]
        found.append(
            Belief(
                tr("your commonest slip is {slip}", slip=SLIPS.get(slip, slip)),
                tr("{count} of {total} wrong answers", count=count, total=slips.total()),
            )
        )
    return found


def _ignoring(t: Trainer) -> Belief | None:
    """Only offers since the profile was last edited count, so that a change gets a fair trial."""
    profile = t.profile
    edited = t.home.profile.stat().st_mtime if t.home.profile.exists() else 0
    since = max(t.now() - 28 * 86400, edited if edited < t.now() else 0)
    offers = [
        (d.hour, not t.history.attempt(d.question_id))
        for d in t.learner.spending
        if d.question_id and since < d.at < t.now() - QUESTION_PATIENCE
    ]

    def mostly_ignored(some: list[bool]) -> bool:
        return len(some) >= ENOUGH_OFFERS and sum(some) >= MOSTLY * len(some)

    asked = tr(
        "asked for {intensity}",
        intensity=(profile.intensity and INTENSITY_NAMES[profile.intensity])
        or tr("a rate of {rate}", rate=profile.inject_rate),
    )
    start, end = profile.work_minutes
    for hour in sorted(
        {h for h, _ in offers if start < h * 60 < end},
        key=lambda h: sum((o < h) == i for o, i in offers),
    ):
        early, late = (
            [ignored for h, ignored in offers if (h >= hour) == after] for after in (False, True)
        )
        if mostly_ignored(late) and early and sum(early) < len(early) / 2:
            hours = f"{profile.work_hours[:5]}-{hour:02}:00"
            return Belief(
                tr(
                    "{asked}, but ignores most questions after {hour:02}:00", asked=asked, hour=hour
                ),
                tr("{sum} of {count} ignored", sum=sum(late), count=len(late)),
                "hours",
                "",
                {"work_hours": hours},
            )
    every = [ignored for _, ignored in offers]
    if mostly_ignored(every):
        return Belief(
            tr("{asked}, but ignores most questions", asked=asked),
            tr("{sum} of {count} ignored", sum=sum(every), count=len(every)),
            "rate",
            "",
            {"inject_rate": round(profile.inject_rate / 2, 3)},
        )
    return None


def _held_back(t: Trainer) -> Belief | None:
    ceiling, today = t.profile.daily_new_count, t.learner.today
    full = sum(
        t.history.taught_on(today - timedelta(days=back)) >= ceiling for back in range(1, 15)
    )
    if not ceiling or full < 7 or t.learner.pace.per_active_day < 4 * ceiling:
        return None
    return Belief(
        tr("allows {ceiling} new concepts a day, but has answers to spare", ceiling=ceiling),
        tr("the ceiling was reached on {full} of 14 days", full=full),
        "intake",
        "",
        {"daily_new_count": ceiling + 5},
    )


def tensions(t: Trainer) -> list[Belief]:
    found = []
    for concept_id, mark in t.learner.marks(Mark.KNOWN).items():
        misses = sum(not a.correct and a.at >= mark["at"] for a in t.history.of(concept_id))
        if misses >= 2:
            found.append(
                Belief(
                    tr(
                        "{name_of} is marked known, but was missed",
                        name_of=lookup.name_of(t, concept_id),
                    ),
                    tr("{misses} misses since", misses=misses),
                    "known",
                    concept_id,
                )
            )
    return found + [belief for belief in (_ignoring(t), _held_back(t)) if belief]


def profile(t: Trainer) -> Result:
    groups = {"told": _told(t), "inferred": _inferred(t), "tensions": tensions(t)}
    titles = {
        "told": tr("You told us"),
        "inferred": tr("We inferred"),
        "tensions": tr("Tensions (nothing changes until you say so: jp improve)"),
    }
    text = "\n".join(
        titles[name]
        + (
            "".join(f"\n  {b.claim}  [{b.evidence}]" for b in beliefs)
            or ("\n  " + tr("nothing yet"))
        )
        for name, beliefs in groups.items()
    )
    return ok(
        "beliefs",
        text,
        **{
            name: [{"claim": b.claim, "evidence": b.evidence} for b in beliefs]
            for name, beliefs in groups.items()
        },
    )
