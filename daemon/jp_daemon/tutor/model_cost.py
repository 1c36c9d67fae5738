"""What we cost in a model: `jp route` and `jp audit`."""

import json
import re

from jp_config import mcp_tools, skills
from jp_config.envelope import Result, ok
from jp_daemon.delivery import hooks, offering
from jp_daemon.domain.plain_text import tokens
from jp_daemon.state.trainer import Trainer
from jp_display.layout import table
from jp_display.messages import later, tr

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
        later("hook, direct delivery"): (0, tr("never")),
        later("hook, agent delivery"): (
            tokens(hooks.QUESTION_BRIEF),
            tr("each question, plus the question itself"),
        ),
        later("hook, immersion"): (
            tokens(hooks.IMMERSION_BRIEF),
            tr("each question on a prompt, if on"),
        ),
        later("skill descriptions"): (
            sum(tokens(s.description) for s in skills.SKILLS),
            tr("each session"),
        ),
        **{f"skill /{s.name}": (tokens(s.body), tr("when used")) for s in skills.SKILLS},
        later("MCP tool descriptions"): (
            tokens(json.dumps(mcp_tools.TOOLS)),
            tr("each session, if registered"),
        ),
    }
    paused = used >= profile.context_tokens_per_day
    lines = [
        table(
            [
                ["", tr("tokens"), tr("when")],
                *([tr(name), str(n), when] for name, (n, when) in costs.items()),
            ],
            "",
        ),
        tr(
            "Hooks today: {used} of {context_tokens_per_day} tokens, at most {context_tokens_per_injection} at a time.",
            used=used,
            context_tokens_per_day=profile.context_tokens_per_day,
            context_tokens_per_injection=profile.context_tokens_per_injection,
        )
        + (" " + tr("Agent delivery is paused until tomorrow.")) * paused,
        tr("A token is estimated as four ASCII characters, or one of any other kind."),
    ]
    return ok(
        "audit",
        "\n".join(lines),
        tokens={name: n for name, (n, _) in costs.items()},
        used_today=used,
        budget=profile.context_tokens_per_day,
        paused=paused,
    )
