"""What the notebook says. Everything is as of the last answer, so one history gives one text."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from jp_daemon.content import catalog
from jp_daemon.domain.concepts import Concept, Kanji, stable_id
from jp_daemon.domain.confusions import SLIPS, Confusion
from jp_daemon.domain.plain_text import one_line
from jp_daemon.domain.records import Mark
from jp_daemon.domain.schedule import Card
from jp_daemon.insight import outlook
from jp_daemon.insight.mistakes import book, rival_name
from jp_daemon.lexicon import lookup
from jp_daemon.state.trainer import Trainer
from jp_daemon.words.browsing import explanation
from jp_display.messages import Text, phrase, tr

MOST = {"vocab": 30, "kanji": 12, "grammar": 12, "pairs": 20}


def plain(text: str) -> str:
    """As Markdown that shows the same characters."""
    return re.sub(r"([\\`*_\[\]<>|#&~])", r"\\\1", text)


@dataclass(frozen=True)
class Facts:
    day: date | None
    weeks: list[tuple[date, int, int]]  # last day, answers, right
    cards: dict[str, Card]
    weak: dict[str, list[Concept]]
    confusions: list[Confusion]


def gather(t: Trainer) -> Facts:
    day, cards = t.history.last_day(), {card.concept_id: card for card in t.history.cards()}
    shaky = sorted(
        (c for c in cards.values() if c.misses and not c.mastered_on),
        key=lambda c: (-c.misses, c.stability, c.concept_id),
    )
    weak = {
        kind: [
            c
            for i in [s.concept_id for s in shaky if s.concept_id.startswith(kind)][: MOST[kind]]
            if (c := lookup.concept(t, i))
        ]
        for kind in ("vocab", "kanji", "grammar")
    }
    daily = t.history.daily(day - timedelta(weeks=12)) if day else {}
    weeks = []
    for end in (day - timedelta(weeks=back) for back in range(11, -1, -1)) if day else ():
        pairs = [pair for d, pair in daily.items() if 0 <= (end - d).days < 7]
        weeks += [(end, sum(n for n, _ in pairs), sum(r for _, r in pairs))] * bool(pairs)
    standing = [c for c in book(t) if c.rival and not c.cleared and lookup.concept(t, c.concept_id)]
    return Facts(
        day,
        weeks,
        cards,
        weak,
        sorted(standing, key=lambda c: (-c.times, -c.last_day.toordinal(), c.concept_id, c.rival)),
    )


def _cite(t: Trainer, concept_id: str) -> str:
    return f"{plain(lookup.name_of(t, concept_id))} `{concept_id}`"


def _slip(t: Trainer, slip: str) -> str:
    return plain(SLIPS.get(slip, Text(slip)).of(t.profile.language))


def _entry(t: Trainer, facts: Facts, concept: Concept) -> list[str]:
    lines = explanation(t, concept)
    lines = [concept.reading, *lines] if isinstance(concept, Kanji) else lines
    slips = [c for c in facts.confusions if c.concept_id == concept.id][:3]
    if slips:
        lines.append(
            tr("You answered: {answers}", answers="; ".join(rival_name(t, c) for c in slips))
        )
    note = t.learner.marks(Mark.NOTE).get(concept.id)
    lines += [tr("Your hint: {hint}", hint=note["text"])] if note else []
    misses = facts.cards[concept.id].misses if concept.id in facts.cards else 0
    head = (
        f"**{plain(concept.meaning.of(t.profile.language))}** · {concept.level} · "
        + f"✗{misses} · " * bool(misses)
        + f"`{concept.id}`"
    )
    return [
        f"## {plain(concept.headword)}",
        "",
        head,
        "",
        *(f"- {plain(line)}" for line in lines),
        "",
    ]


def _overview(t: Trainer, facts: Facts) -> list[str]:
    mastered, answered = (
        sum(bool(c.mastered_on) for c in facts.cards.values()),
        t.history.answered(),
    )
    lines = [tr("As of {day}: {answered} answers on {count} concepts, of which {mastered} are mastered.", day=facts.day, answered=answered, count=len(facts.cards), mastered=mastered), ""]  # fmt: skip
    lines += [
        tr("| Week to | Answers | Right |"),
        "| --- | --- | --- |",
    ]
    lines += [f"| {end} | {n} | {right / n:.0%} |" for end, n, right in facts.weeks]
    slips = Counter(c.slip for c in facts.confusions)
    lines += [
        "",
        tr("## How you slip"),
        "",
        *(f"- {_slip(t, slip)}: {n}" for slip, n in slips.most_common()),
    ] * bool(slips)
    worst = [c.id for group in facts.weak.values() for c in group[:3]]
    return (
        (
            lines
            + [
                "",
                tr("## Start here"),
                "",
                *(f"- {_cite(t, i)}" for i in worst),
            ]
            * bool(worst)
        )
        if facts.day
        else []
    )


def _entries(kind: str) -> Callable[[Trainer, Facts], list[str]]:
    return lambda t, facts: [
        line for concept in facts.weak[kind] for line in _entry(t, facts, concept)
    ]


def _kanji(t: Trainer, facts: Facts) -> list[str]:
    """Those missed, and those that several weak words share."""
    shared = Counter(c for word in facts.weak["vocab"] for c in dict.fromkeys(word.written))
    lines = _entries("kanji")(t, facts)
    for character, count in shared.items():
        if (
            count > 1
            and (kanji := catalog.get(stable_id(f"kanji:{character}")))
            and kanji not in facts.weak["kanji"]
        ):
            words = ", ".join(_cite(t, w.id) for w in facts.weak["vocab"] if character in w.written)
            lines += [
                *_entry(t, facts, kanji)[:-1],
                "- " + tr("In your weak words: {words}", words=words),
                "",
            ]
    return lines


def _pairs(t: Trainer, facts: Facts) -> list[str]:
    pairs, nodes = facts.confusions[: MOST["pairs"]], dict[str, str]()

    def node(name: str) -> str:
        label = re.sub(r"[^\w（）〜／・ー ]", lambda match: f"#{ord(match[0])};", name[:24])
        return f'{nodes.setdefault(name, f"n{len(nodes)}")}["{label}"]'

    lines = [
        tr("| Asked | Means | You chose | Which means | Slip | Times |"),
        "| --- " * 6 + "|",
    ]
    for c in pairs:
        own, rival = (lookup.concept(t, i) for i in (c.concept_id, c.rival))
        meanings = [plain(x.meaning.of(t.profile.language)) if x else "–" for x in (own, rival)]
        chose = _cite(t, c.rival) if rival else plain(c.given)
        lines.append(
            f"| {_cite(t, c.concept_id)} | {meanings[0]} | {chose} | {meanings[1]} | {_slip(t, c.slip)} | {c.times} |"
        )
    edges = [
        f"  {node(lookup.name_of(t, c.concept_id))} -->|{c.times}| {node(rival_name(t, c))}"
        for c in pairs
    ]
    return [*lines, "", "```mermaid", "graph LR", *edges, "```"] if pairs else []


def _skills(t: Trainer, facts: Facts) -> list[str]:
    if not any(skill["answered"] for skill in outlook.skills(t).values()):
        return []
    lines = [
        tr("| Type | Right |"),
        "| --- | --- |",
        *(f"| {name} | {score} |" for name, score in outlook.skill_rows(outlook.skills(t))),
        "",
    ]
    return lines + [
        f"- {m['title']}: {plain(one_line(m['asks']))} ✓ {plain(m['expected'])}"
        for m in outlook.missed_texts(t)
    ]


def _next_week(t: Trainer, facts: Facts) -> list[str]:
    weak = [c.id for group in facts.weak.values() for c in group]
    lines = [
        tr("Each day, cover the meanings of these, say them aloud, then check."),
        "",
    ]
    for ahead in range(1, 8) if facts.day else ():
        assert facts.day
        day = facts.day + timedelta(days=ahead)
        due = sum(card.due == day for card in facts.cards.values())
        lines += [f"## {day}", "", tr("{due} reviews fall due.", due=due), ""]
        lines += [*(f"- {_cite(t, i)}" for i in weak[ahead - 1 :: 7]), ""]
    return (
        [
            *lines,
            tr("Twice in the week: `jp study --mistakes`. At its end: `jp mock-n2`."),
        ]
        if facts.day
        else []
    )


SECTIONS: dict[str, tuple[Text, Callable[[Trainer, Facts], list[str]]]] = {
    "01-overview.md": (phrase("Overview"), _overview),
    "02-weak-words.md": (phrase("Weak words"), _entries("vocab")),
    "03-kanji.md": (phrase("Kanji"), _kanji),
    "04-grammar.md": (phrase("Grammar contrasts"), _entries("grammar")),
    "05-confusions.md": (phrase("Confusion pairs"), _pairs),
    "06-next-week.md": (phrase("Next week's plan"), _next_week),
    "07-reading-and-listening.md": (phrase("Reading and listening"), _skills),
}
