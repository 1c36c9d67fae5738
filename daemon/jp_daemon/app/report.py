"""`jp report`: the figures of `jp stats` as one self-contained page."""

from collections import Counter
from datetime import timedelta
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from jp_config.envelope import Result, ok
from jp_config.files import write_atomic
from jp_daemon.app import lookup, progress
from jp_daemon.app.coverage import todays_share
from jp_daemon.app.trainer import Trainer
from jp_daemon.domain.concepts import TYPE_NAMES


def _heat_map(t: Trainer, data: dict[str, Any]) -> str:
    most, rows = max(data["days"].values(), default=1), progress.calendar(data)
    cells = [
        f'<rect x="{20 + 22 * x}" y="{16 + 22 * y}" width="19" height="19" rx="3" class="s{progress.shade(n, most)}"><title>{day}: {n}</title></rect>'
        for y, row in enumerate(rows)
        for x, (day, n) in enumerate(row)
    ]
    cells += [
        f'<text x="{20 + 22 * x}" y="10">{t.say(f"{day:%b}", f"{day.month}月")}</text>'
        for x, (day, _) in enumerate(rows[0])
        if day.day <= 7
    ]
    cells += [
        f'<text x="0" y="{30 + 22 * y}">{name}</text>'
        for y, name in enumerate(t.say("MTWTFSS", "一二三四五六日"))
    ]
    return "".join(cells)


def _forecast(t: Trainer, data: dict[str, Any]) -> str:
    counts, bars = [todays_share(t, data["due"]), *data["forecast"][1:]], []
    for ahead, count in enumerate(counts):
        height, x, day = (
            max(1, round(90 * count / max(*counts, 1))),
            43 * ahead,
            t.today + timedelta(days=ahead),
        )
        bars.append(
            f'<rect x="{x + 4}" y="{106 - height}" width="33" height="{height}" rx="2" class="s3"/>'
            f'<text x="{x + 20}" y="{102 - height}" class="mid">{count}</text>'
            f'<text x="{x + 20}" y="122" class="mid">{day.month}/{day.day}</text>'
        )
    return "".join(bars)


def _coverage(t: Trainer, data: dict[str, Any]) -> str:
    return "".join(
        f'<text x="0" y="{16 + 30 * y}">{TYPE_NAMES[kind].of(t.profile.language)}</text>'
        f'<rect x="70" y="{30 * y + 2}" width="440" height="20" rx="3" class="s0"/>'
        f'<rect x="70" y="{30 * y + 2}" width="{440 * c["known"] // c["total"]}" height="20" rx="3" class="s3"/>'
        f'<text x="520" y="{16 + 30 * y}">{c["known"]} / {c["total"]}</text>'
        for y, (kind, c) in enumerate(data["coverage"].items())
    )


def _hardest(t: Trainer) -> str:
    misses = Counter(
        a.concept_id for a in t.history.since(t.today - timedelta(days=27)) if not a.correct
    )
    return (
        "".join(
            f'<tr><td lang="ja">{escape(c.headword)}</td><td>{escape(c.meaning.of(t.profile.language))}</td><td>✗ {n}</td></tr>'
            for concept_id, n in misses.most_common(10)
            if (c := lookup.concept(t, concept_id))
        )
        or "<tr><td>–</td></tr>"
    )


def report(t: Trainer, out: Path | None = None) -> Result:
    data, path = progress.figures(t), out or t.home.root / "report.html"
    page = Template(Path(__file__).with_name("report.html").read_text("utf-8")).substitute(
        language=t.profile.language,
        today=data["today"],
        summary=progress.totals(t, data),
        exam=progress.exam_distance(t),
        heat_title=t.say("Answers", "答题"), heat=_heat_map(t, data),
        forecast_title=t.say("Reviews ahead", "未来的复习"), forecast=_forecast(t, data),
        coverage_title=t.say("Known, N5 to N2 (an estimate)", "已掌握，N5 至 N2（估计值）"), coverage=_coverage(t, data),
        hardest_title=t.say("Hardest in the last four weeks", "最近四周最难的"), hardest=_hardest(t),
    )  # fmt: skip
    write_atomic(path, page)
    return ok("report", f"Wrote {path}", path=str(path))
