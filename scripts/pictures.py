"""The README's two pictures, taken from the real product. With --every, also each screen of the room."""

import argparse
import html
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from sandbox import Sandbox

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
_STYLES = {"1": "font-weight:700", "31": "color:#f2a097", "32": "color:#7fd6a4"}
_PAGE = """<!doctype html><body style="margin:0;background:#15171c;color:#e8e6e1;display:flex;width:fit-content" lang="ja">{}</body>"""
_PANE = """<pre style="margin:0;padding:20px;border-left:1px solid #323640;font:16px/1.45 'Noto Sans Mono CJK JP',monospace;width:{}px">{}</pre>"""


def _coloured(text: str) -> str:
    def span(match: re.Match[str]) -> str:
        return f'</span><span style="{_STYLES.get(match[1], "")}">'

    return re.sub(r"\x1b\[([0-9;]*)m", span, html.escape(text.rstrip()))


def terminal(box: Sandbox, browser: Browser) -> None:
    """A shell on the left and `jp watch` on the right, in tmux, while a stand-in agent works."""

    def tmux(*words: object) -> str:
        done = subprocess.run(
            ["tmux", "-u", "-S", str(box.root / "tmux"), *map(str, words)],
            env=box.env,
            capture_output=True,
            text=True,
            check=True,
        )
        time.sleep(0.7)
        return done.stdout

    tmux("new-session", "-d", "-x", 121, "-y", 18, "sh")
    try:
        tmux("split-window", "-h", "-d", "-l", 46, "jp watch")
        box.data("next", "--concept", "範囲", "--format", "cloze")
        for line in ("PS1='$ '; clear", "jp next", "jp 0"):
            tmux("send-keys", line, "Enter")
        box.data("next", "--concept", "ageku", "--format", "grammar-form")
        box.hook("claude", "prompt", cwd="/shop")
        tmux("send-keys", "-t", 1, " ")
        box.hook("claude", "stop", cwd="/shop")
        tmux("display", "-p", "")
        panes = [
            _PANE.format(8 * width, _coloured(tmux("capture-pane", "-e", "-p", "-t", n)))
            for n, width in enumerate((74, 46))
        ]
    finally:
        tmux("kill-server")
    page = browser.new_page(device_scale_factor=1.5, viewport={"width": 1100, "height": 100})
    page.set_content(_PAGE.format("".join(panes)))
    page.locator("body").screenshot(path=PICTURES / "terminal.png")


def _enter(box: Sandbox, browser: Browser, screen: str, **options: Any) -> Page:
    page = browser.new_page(**options)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{box.data('open', '--no-browser')['url']}#{screen}")
    page.wait_for_selector("#view:not([aria-busy]) > *")
    return page


def room(box: Sandbox, browser: Browser) -> None:
    box.data("next", "--format", "passage-medium")
    page = _enter(
        box, browser, "read", viewport={"width": 1180, "height": 720}, device_scale_factor=1.25
    )
    page.keyboard.press("2")
    page.wait_for_selector(".verdict")
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=PICTURES / "room.png")


def every_screen(
    box: Sandbox, browser: Browser, folder: Path, language: str, scheme: str, width: int
) -> None:
    box.configure(language=language)
    page, count = (
        _enter(
            box, browser, "today", color_scheme=scheme, viewport={"width": width, "height": 800}
        ),
        0,
    )

    def shot(click: str = "") -> None:
        nonlocal count
        if click:
            page.locator(click).first.click()
        page.wait_for_timeout(700)
        page.screenshot(path=folder / f"{language}-{scheme}-{width}-{(count := count + 1):02}.png")

    shot()
    for screen, name in (("study", "cloze"), ("read", "passage-search"), ("listen", "listen-task")):
        box.jp("next", "--format", name)
        shot(f"nav [href='#{screen}']")
        shot(".option:visible, .message")
    for click in (
        "nav [href='#mock']",
        ".hero button >> nth=-1",
        ".option",
        ".sheet ~ .actions button >> nth=-1",
        "#view .primary",
        "nav [href='#library']",
        ".families button",
        "#tools > button >> nth=-1",
        "#view .small",
        ".close",
        "nav [href='#progress']",
    ):
        shot(click)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=Path, help="a folder for them")
    parser.add_argument("--extras", type=Path, help="an extras folder to use, for listening")
    arguments = parser.parse_args()
    PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Sandbox(Path(folder))) as box,
        sync_playwright() as playwright,
    ):
        if arguments.extras:
            (box.root / ".local/share/jp-trainer").mkdir(parents=True)
            (box.root / ".local/share/jp-trainer/extras").symlink_to(arguments.extras)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        box.data("install", "--host", "claude")
        terminal(box, browser)
        room(box, browser)
        for look in (
            (("en", "light", 1180), ("zh", "dark", 360), ("zh", "dark", 1180), ("en", "light", 360))
            if arguments.every
            else ()
        ):
            every_screen(box, browser, arguments.every, *look)


if __name__ == "__main__":
    main()
