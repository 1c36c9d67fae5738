"""What we cost in a model: `jp route` and `jp audit`."""

import json
import re

from jp_config import mcp_tools, skills
from jp_config.envelope import Result, ok
from jp_daemon.app import hooks, offering
from jp_daemon.app.trainer import Trainer
from jp_daemon.domain.text import table, tokens

_HEURISTIC = {
    "small": "quiz|ask|answer|show|list|setup|mock|stat",
    "large": "writ|judg|compos|fresh|generat",
}


def routed(t: Trainer, task: str) -> tuple[str, str]:
    """The model, and the rule that chose it."""
    routes = {key.lower(): model for key, model in t.profile.model_routes.items()}
    task = task.strip().lower()
    if task in routes:
        return routes[task], "exact"
    if partial := [
        key for key in routes if key != "default" and task and (key in task or task in key)
    ]:
        return routes[max(partial, key=len)], "partial"
    for size, pattern in _HEURISTIC.items():
        if re.search(pattern, task):
            return routes.get(size, size), "heuristic"
    return routes.get("default", "medium"), "default"


def route(t: Trainer, task: str) -> Result:
    model, rule = routed(t, task)
    return ok("route", f"{task}: {model} ({rule})", task=task, model=model, rule=rule)


def audit(t: Trainer) -> Result:
    profile, used = t.profile, offering.tokens_today(t)
    costs = {
        "hook, direct delivery": (0, "never"),
        "hook, agent delivery": (
            tokens(hooks.QUESTION_BRIEF),
            "each question, plus the question itself",
        ),
        "hook, immersion": (tokens(hooks.IMMERSION_BRIEF), "each question on a prompt, if on"),
        "skill descriptions": (sum(tokens(s.description) for s in skills.SKILLS), "each session"),
        **{f"skill /{s.name}": (tokens(s.body), "when used") for s in skills.SKILLS},
        "MCP tool descriptions": (
            tokens(json.dumps(mcp_tools.TOOLS)),
            "each session, if registered",
        ),
    }
    paused = used >= profile.context_tokens_per_day
    lines = [
        table(
            [["", "tokens", "when"], *([name, str(n), when] for name, (n, when) in costs.items())],
            "",
        ),
        f"Hooks today: {used} of {profile.context_tokens_per_day} tokens, at most {profile.context_tokens_per_injection} at a time."
        + " Agent delivery is paused until tomorrow." * paused,
        "A token is estimated as four ASCII characters, or one of any other kind.",
    ]
    return ok(
        "audit",
        "\n".join(lines),
        tokens={name: n for name, (n, _) in costs.items()},
        used_today=used,
        budget=profile.context_tokens_per_day,
        paused=paused,
    )
