"""The checkbox files in which the learner signs off proposals."""

import re
from collections.abc import Sequence
from pathlib import Path

from jp_config.envelope import error
from jp_config.files import stamp, write_atomic
from jp_daemon.japanese.kana import fold
from jp_display.messages import later, tr

MAX_BYTES = 1024 * 1024
_ID = re.compile(r"\bp-[0-9a-f]{10}\b")
_ITEM = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+(?=\\?[\[【☑✅☐])|^\s*(?=\\?[\[【])", re.MULTILINE)
_BOX = re.compile(r"\\?[\[【]([^\]】\\]*)\\?[\]】]|([☑✅☐])")
_HEAD = later(
    "# Proposals\n\nTick the ones that you want ([x]), save, and run `jp improve`. The rest are then declined."
)


def files(folder: Path) -> list[Path]:
    return sorted(folder.glob("review-*.md"))


def read(path: Path) -> dict[str, bool]:
    """Each proposal's id, and whether it is ticked. An editor may have rewrapped the lines."""
    if path.stat().st_size > MAX_BYTES:
        raise error(
            "review_invalid",
            tr("{path} is larger than 1 MB, so it is not a review file.", path=path),
        )
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise error(
            "review_invalid",
            tr("{path} is not saved as UTF-8. Save it so, and run `jp improve` again.", path=path),
        ) from None
    found = {}
    for item in _ITEM.split(fold(text)):
        box, name = _BOX.match(item), _ID.search(item)
        if box and name:
            tick = (box[1] or box[2] or "").replace("\ufe0f", "").strip().lower()
            if tick not in ("", "☐", "x", "×", "v", "✓", "✔", "√", "☑", "✅"):
                raise error(
                    "review_invalid",
                    tr(
                        "{path}: the box of {name} holds {tick!r}. Write [x] or [ ].",
                        path=path,
                        name=name[0],
                        tick=tick,
                    ),
                )
            found[name[0]] = tick not in ("", "☐")
    return found


def waiting(folder: Path) -> set[str]:
    return {
        name.decode()
        for path in files(folder)
        for name in re.findall(_ID.pattern.encode(), path.read_bytes())
    }


def write(folder: Path, lines: Sequence[tuple[str, str]]) -> Path:
    path = folder / f"review-{stamp()}.md"
    write_atomic(
        path, tr(_HEAD) + "\n\n" + "".join(f"- [ ] `{name}` {text}\n" for name, text in lines)
    )
    return path


def retire(path: Path) -> None:
    (path.parent / "retired").mkdir(exist_ok=True)
    path.replace(path.parent / "retired" / path.name)
