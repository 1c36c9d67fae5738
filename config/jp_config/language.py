"""The client's language, without the cost of parsing the profile or the need for a daemon."""

import re
from contextlib import suppress

from jp_config.address import home_dir
from jp_display.messages import speak


def follow_the_profile() -> None:
    with suppress(OSError), open(f"{home_dir()}/profile.yaml", "rb") as file:
        chosen = re.search(rb"(?mi)^\W*language\W+zh\b", re.sub(rb"#.*", b"", file.read(1 << 18)))
        speak("zh" if chosen else "en")
