"""`jp mistakes`: the mistake book, grouped by kind of slip."""

from itertools import groupby
from typing import Any

from jp_config.envelope import Result, ok
from jp_daemon.domain.confusions import SLIPS, Confusion, confusions
from jp_daemon.domain.formats import SKILLS
from jp_daemon.insight import outlook
from jp_daemon.japanese.kana import fold
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_display.layout import clipped, table
from jp_display.messages import Text, tr

SHOWN_OF_A_KIND = 15


def book(t: Trainer) -> list[Confusion]:
    return confusions(t.history.of_missed_concepts())


def _last_miss(t: Trainer) -> list[Confusion]:
    missed = [a for a in t.history.of_missed_concepts() if not a.correct][-1:]
    return [
        c
        for a in missed
        for c in confusions(t.history.of(a.concept_id))
        if c.item_id == a.item_id
        and c.rival in (a.confused_with or a.given, "")
        and c.last_day == a.day
    ]


def rival_name(t: Trainer, confusion: Confusion) -> str:
    return (
        lookup.name_of(t, confusion.rival)
        if confusion.rival != confusion.given
        else confusion.given
    )


def _entry(t: Trainer, confusion: Confusion) -> dict[str, Any] | None:
    concept = lookup.concept(t, confusion.concept_id)
    if not concept:
        return None
    return lookup.summary(t, concept) | {
        "headword": concept.headword,
        "confused_with": rival_name(t, confusion),
        "confused_with_id": confusion.rival if confusion.rival != confusion.given else None,
        "given": confusion.given,
        "slip": confusion.slip,
        "slip_name": str(SLIPS.get(confusion.slip, confusion.slip)),
        "times": confusion.times,
        "last_day": confusion.last_day.isoformat(),
        "cleared": confusion.cleared,
    }


def mistakes(t: Trainer, search: str = "", all: bool = False, last: bool = False) -> Result:
    entries = [
        e
        for c in (_last_miss(t) if last else book(t))
        if (all or last or not c.cleared) and (e := _entry(t, c))
    ]
    wanted = fold(search).lower()
    entries = [e for e in entries if wanted in fold(" ".join(map(str, e.values()))).lower()]
    entries.sort(key=lambda e: (e["slip"] == "not-known", e["slip"], -e["times"], e["concept_id"]))
    parts = []
    for slip, found in groupby(entries, lambda e: e["slip"]):
        group = list(found)
        shown = group if all or search else group[:SHOWN_OF_A_KIND]
        parts.append(f"{SLIPS.get(slip, Text(slip)).of(t.profile.language)} ({len(group)})")
        parts.append(table([
            [e["headword"], clipped(e["meaning"], 26), f"≠ {clipped(e['confused_with'], 22)}" * bool(e["confused_with"]), f"✗{e['times']}" + " ✓" * e["cleared"]]
            for e in shown
        ]))  # fmt: skip
        if len(shown) < len(group):
            parts.append("  … jp mistakes --all")
    missed = (
        []
        if last
        else [m for m in outlook.missed_texts(t) if wanted in fold(" ".join(m.values())).lower()]
    )
    for skill, title in SKILLS.items():
        if rows := [
            [m["title"], clipped(m["asks"], 40), m["last_day"]]
            for m in missed
            if m["skill"] == skill
        ]:
            parts += [f"{title} ({len(rows)})", table(rows if all else rows[:5])]
    drill = tr("Drill them: jp study --mistakes")
    return ok(
        "mistakes",
        "\n".join([*parts, drill]) if parts else tr("No mistakes here."),
        mistakes=entries,
        texts=missed,
    )
