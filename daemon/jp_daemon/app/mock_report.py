"""What a finished mock exam can honestly say."""

from collections import Counter
from typing import Any

from jp_config.envelope import Result, ok
from jp_daemon.app import lookup
from jp_daemon.app.trainer import Trainer
from jp_daemon.content.formats import NAMES
from jp_daemon.content.written import mock_pool
from jp_daemon.domain import exam
from jp_daemon.domain.concepts import Item
from jp_daemon.domain.records import Attempt
from jp_daemon.domain.text import table


def _span(ends: Any) -> str:
    return f"{ends[0]}–{ends[1]}" if ends[0] != ends[1] else str(ends[0])


def _review(t: Trainer, item: Item, attempt: Attempt) -> str:
    language = t.profile.language
    why_not = next((c.why.of(language) for c in item.wrong if c.text == attempt.given), "")
    lines = [item.prompt.rpartition("\n")[2], f"✓ {item.key}  {item.why.of(language)}"]
    lines += [f"✗ {attempt.given}  {why_not}"] * bool(attempt.given)
    return (
        "\n    ".join(lines)
        + f"\n    {lookup.name_of(t, item.concept_id)} · jp flag --id {attempt.id}"
    )


def _outlook(t: Trainer, sections: dict[str, Any], needed: tuple[int, int]) -> list[str]:
    lines = [
        t.say(
            f"Listening would then need {_span(needed)} of 60 to reach 90.",
            f"要达到 90 分，听力需 {_span(needed)} 分（满分 60）。",
        )
    ]
    if needed[1] > exam.SECTION_MAX:
        lines.append(
            t.say("Above 60 means that listening cannot make it up.", "超过 60 表示听力无法弥补。")
        )
    if any(s["range"][0] < exam.SECTION_MIN for s in sections.values()):
        lines.append(
            t.say(
                "A section may be under its minimum of 19, which fails the exam by itself.",
                "某一部分可能低于 19 分的最低线，仅此一项即不合格。",
            )
        )
    return lines


def report(t: Trainer, state: dict[str, Any], attempts: list[Attempt]) -> Result:
    pool = {item.id: item for item in mock_pool()}
    asked = Counter(pool[i].format for i in state["items"])
    right = Counter(a.format for a in attempts if a.correct)
    sections: dict[str, Any] = {}
    for name in ("language", "reading"):
        got, total = (
            sum(n for f, n in counts.items() if exam.section(f) == name)
            for counts in (right, asked)
        )
        sections[name] = {"right": got, "total": total, "range": exam.score_range(got, total)}
    needed = exam.listening_needed(sections["language"]["range"], sections["reading"]["range"])
    weak = sorted(
        (f for f in asked if right[f] / asked[f] < 0.6), key=lambda f: right[f] - asked[f]
    )
    trend = sorted(
        ({k: past[k] for k in ("day", *sections)} for past in t.learner.marks("mock").values()),
        key=lambda p: p["day"],
    )[-5:]
    titles = {
        "language": t.say("Language knowledge", "语言知识"),
        "reading": t.say("Reading", "阅读"),
    }
    missed = [a for a in attempts if not a.correct]
    lines = [t.say("Missed, and now in practice:", "错题（已加入练习）：")] * bool(missed)
    lines += [f"  {_review(t, pool[a.item_id], a)}" for a in missed]
    lines.append(t.say("\nMock N2: 80% ranges, out of 60", "\nN2 模拟考：80% 区间，满分 60"))
    lines.append(
        table(
            [
                [titles[n], _span(s["range"]), f"({s['right']}/{s['total']})"]
                for n, s in sections.items()
            ]
        )
    )
    lines += _outlook(t, sections, needed)
    if weak:
        lines.append(
            t.say("Weak: ", "薄弱项：")
            + ", ".join(f"{NAMES[f].of(t.profile.language)} {right[f]}/{asked[f]}" for f in weak)
        )
    lines += [
        t.say("Earlier ", "此前 ")
        + f"{p['day']}: "
        + ", ".join(f"{titles[n]} {_span(p[n])}" for n in sections)
        for p in trend
    ]
    if left := state["total"] - len(attempts):
        lines.append(
            t.say(f"{left} unanswered questions count as wrong.", f"{left} 道未答题按错误计。")
        )
    if seen := state["seen_before"]:
        lines.append(
            t.say(
                f"You had seen {seen} of these items before, which flatters the result.",
                f"其中 {seen} 题你以前见过，结果会偏高。",
            )
        )
    lines.append(
        t.say(
            "This is not calibrated against real results, and does not say that you will pass.",
            "此估计未经真实成绩校准，不代表一定合格。",
        )
    )
    return ok(
        "mock_report", "\n".join(lines).strip(), total=state["total"], answered=len(attempts), sections=sections,
        confidence=exam.CONFIDENCE, listening_needed=needed, weak=weak, trend=trend, seen_before=seen,
        missed=[a.concept_id for a in missed],
    )  # fmt: skip
