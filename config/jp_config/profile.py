"""The learner's settings. docs/profile.md describes each key."""

import re
import unicodedata
from datetime import date, datetime
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from jp_display.messages import tr

VERSION = 1
DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

INTENSITIES: dict[str, dict[str, float]] = {
    "light": {"inject_rate": 0.05, "inject_max_per_hour": 2, "daily_new_count": 5},
    "normal": {"inject_rate": 0.10, "inject_max_per_hour": 4, "daily_new_count": 10},
    "intensive": {"inject_rate": 0.25, "inject_max_per_hour": 8, "daily_new_count": 20},
}


def _typed(value: object) -> str:
    return re.sub("[–—~〜]", "-", unicodedata.normalize("NFKC", str(value))).strip().lower()


def _clock(value: object) -> str:
    match = re.fullmatch(r"(\d{1,2})(?::([0-5]\d))?", _typed(value))
    if not match or (int(match[1]), int(match[2] or 0)) > (24, 0):
        raise ValueError(tr("{value!r} is not a time such as 09:00", value=value))
    return f"{int(match[1]):02}:{match[2] or '00'}"


def _hours(value: object) -> str:
    ends = _typed(value).split("-")
    if len(ends) != 2 or _clock(ends[0]) == _clock(ends[1]):
        raise ValueError(tr("give two different times, such as 09:00-19:00 or 22:00-06:00"))
    return "-".join(map(_clock, ends))


def _day(name: str) -> int:
    for number, full in enumerate(_DAY_NAMES):
        if len(name) >= 3 and full.startswith(name):
            return number
    raise ValueError(
        tr("{name!r} is not a weekday; write names, such as mon-fri or [mon, wed]", name=name)
    )


def _days(value: object) -> list[str]:
    text = _typed(",".join(map(str, value)) if isinstance(value, list | tuple) else value)
    chosen: set[int] = set()
    for part in re.findall(r"[^,;\s]+", re.sub(r"\s*-\s*|\s+to\s+", "-", text)):
        first, _, last = part.partition("-")
        start = _day(first)
        chosen |= {(start + i) % 7 for i in range((_day(last or first) - start) % 7 + 1)}
    return [DAYS[number] for number in sorted(chosen)]


def _lower(value: object) -> object:
    return _typed(value) if isinstance(value, str) else value


def _not_a_truth(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(tr("give a number"))
    return value


def _date(value: object) -> object:
    if value is None or (isinstance(value, date) and 1970 < value.year < 3000):
        return value
    match = re.fullmatch(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?([t ].*)?", _typed(value))
    if not match:
        raise ValueError(tr("give a date with the year first, such as 2027-07-04"))
    if not 1970 < int(match[1]) < 3000:
        raise ValueError(tr("give a date with the year first, such as 2027-07-04"))
    return f"{match[1]}-{match[2]:0>2}-{match[3]:0>2}{(match[4] or '').upper()}"


Days = Annotated[list[str], BeforeValidator(_days)]
Count = Annotated[int, BeforeValidator(_not_a_truth), Field(ge=0, le=10**9)]
Lower = BeforeValidator(_lower)


class Reminder(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    days: Days
    at: Annotated[str, BeforeValidator(_clock)] = "09:00"
    text: str = ""


class Profile(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", frozen=True, protected_namespaces=())

    version: int = VERSION
    language: Annotated[Literal["en", "zh"], Lower] = "en"
    level: Annotated[
        Literal["N5", "N4", "N3", "N2"], BeforeValidator(lambda v: _typed(v).upper())
    ] = "N3"
    exam_date: Annotated[date | None, BeforeValidator(_date)] = None
    main_tool: Annotated[Literal["claude", "codex", "gemini", "other"], Lower] = "claude"
    intensity: Annotated[Literal["light", "normal", "intensive"] | None, Lower] = None
    daily_new_count: Count = 5
    daily_minutes: Annotated[int, BeforeValidator(_not_a_truth), Field(ge=0, le=1440)] = 0
    engineering_words: bool = False
    watch_bell: bool = False

    inject_rate: Annotated[float, BeforeValidator(_not_a_truth), Field(ge=0, le=1)] = 0.10
    inject_max_per_hour: Count = 4
    inject_max_per_session: Count = 20
    inject_min_gap_seconds: Count = 180
    inject_on_prompt: bool = True
    inject_on_stop: bool = True
    inject_on_tool: bool = True
    long_tool_seconds: Annotated[float, Field(ge=0, le=10**9)] = 30
    inject_in_plan_mode: bool = False
    respect_work_hours: bool = True
    work_hours: Annotated[str, BeforeValidator(_hours)] = "09:00-19:00"
    work_days: Days = Field(default=list(DAYS[:5]))
    do_not_disturb_until: Annotated[datetime | None, BeforeValidator(_date)] = None

    delivery: Annotated[Literal["auto", "direct", "agent"], Lower] = "auto"
    agent_on_stop: bool = False
    immersion: bool = False
    context_tokens_per_injection: Count = 300
    context_tokens_per_day: Count = 8000

    model_command: str | None = None
    model_timeout_seconds: Annotated[float, Field(gt=0, le=3600)] = 120
    model_routes: dict[str, str] = Field(
        default={"quiz": "small", "write": "large", "default": "medium"}
    )
    fresh_max_rounds: Annotated[int, Field(ge=1, le=10)] = 3

    digest_command: str | None = None
    reminders: list[Reminder] = Field(default=[])
    improve_automatic: list[Literal["drill", "wake", "rest", "rate", "hours", "intake"]] = Field(
        default=["drill", "wake"]
    )
    sync_dir: str | None = None
    tcp_port: Annotated[int, Field(ge=1024, le=65535)] | None = None

    @field_validator("do_not_disturb_until")
    @classmethod
    def _local(cls, value: datetime | None) -> datetime | None:
        return value.astimezone() if value and not value.tzinfo else value

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        *_: Any,
        **__: Any,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The daemon inherits the environment of whichever program started it, so only the file counts.
        return (init_settings,)

    @cached_property
    def work_minutes(self) -> tuple[int, int]:
        start, end = (int(t[:2]) * 60 + int(t[3:]) for t in self.work_hours.split("-"))
        return start, end

    @cached_property
    def work_weekdays(self) -> frozenset[int]:
        return frozenset(map(DAYS.index, self.work_days))
