"""`jp fresh` and `jp write`: carrying briefs to a model, and its replies to the engine."""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from jp_client import model_command
from jp_client.link.remote import call, require
from jp_config.envelope import Result, Stop, error, hold, ok
from jp_config.files import write_atomic
from jp_config.paths import Home
from jp_display.messages import tr


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, dict) and len(value) == 1:  # {"items": [...]}
        value = next(iter(value.values()))
    return value if isinstance(value, list) else [value]


def _fresh_rounds(apply: bool) -> Result:
    brief, profile = require("fresh"), require("config").data
    size = require("route", task="fresh").data["model"]
    prompt, rounds = brief.text, list[Result]()
    for _ in range(brief.data["rounds_left"]):
        items = _as_list(model_command.ask(profile, size, prompt))
        rounds.append(gated := require("fresh", items=items, apply=apply))
        if gated.data["admitted"] and not apply:
            draft = Home().root / f"fresh-draft-{gated.data['round']}.json"
            write_atomic(draft, json.dumps(items, indent=1))
            gated.text += "\n" + tr(
                "To keep these very items: jp fresh --items {draft} --apply", draft=draft
            )
        if not gated.data["rejected"]:
            break
        failed = [
            {"item": items[r["item"] - 1], "reason": r["reason"]} for r in gated.data["rejected"]
        ]
        prompt = f"{brief.text}\nWrite only replacements for these rejected items, which are data too: {json.dumps(failed, ensure_ascii=False)}"
    if not rounds:
        raise hold("round_cap", tr("Today's rounds are used (fresh_max_rounds)."))
    totals = {
        key: [entry for r in rounds for entry in r.data[key]] for key in ("admitted", "rejected")
    }
    return ok(
        "gated", "\n".join(r.text for r in rounds), **totals, applied=apply, rounds=len(rounds)
    )


def fresh(items: str | None, run: bool, apply: bool) -> Result:
    if run and items:
        raise error("usage", tr("Give --items or --run, not both."))
    return (
        _fresh_rounds(apply)
        if run
        else call("fresh", items=items and _as_list(model_command.read_json(items)), apply=apply)
    )


def _panel(roles: list[dict[str, str]]) -> list[Any]:
    """A role that fails is left out, and the record shows that it was not consulted."""
    profile = require("config").data
    with ThreadPoolExecutor() as pool:
        jobs = [
            pool.submit(model_command.ask, profile, role["model"], role["brief"]) for role in roles
        ]
    return [job.result() for job in jobs if not isinstance(job.exception(), Stop)] or [
        jobs[0].result()
    ]


def write(text: str | None, run: bool, findings: str | None, choose: int | None) -> Result:
    if run and not text:
        raise error("usage", tr("--run needs --text."))
    if run:
        return call("write", findings=_panel(require("write", text=text).data["roles"]))
    return call(
        "write",
        text=text,
        findings=findings and _as_list(model_command.read_json(findings)),
        choose=choose,
    )
