"""The profile in force: reread when the file changes, with the last good values kept."""

from contextlib import suppress

from jp_config import profile_file
from jp_config.envelope import Stop, os_error
from jp_config.files import write_atomic
from jp_config.paths import Home
from jp_config.profile import Profile
from jp_display.messages import speak


class Settings:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._signature: object = ()
        self.profile = Profile()
        self.usable = False
        self.problem = ""
        self.warnings: list[str] = []
        with suppress(OSError, ValueError):
            self.profile = Profile.model_validate_json(home.good_profile.read_bytes())
            self.usable = True
        self.refresh()

    def refresh(self) -> None:
        self._reread()
        speak(self.profile.language)

    def _reread(self) -> None:
        signature = None
        with suppress(OSError):
            stat = self._home.profile.stat()
            signature = stat.st_ino, stat.st_ctime_ns, stat.st_size
        if signature == self._signature:
            return
        self._signature = signature
        try:
            self.profile, self.warnings = profile_file.load(self._home.profile)
        except (Stop, OSError) as problem:
            self.problem = (problem.result if isinstance(problem, Stop) else os_error(problem)).text
            return
        self.usable, self.problem = True, ""
        with suppress(OSError):
            if signature:
                write_atomic(self._home.good_profile, self.profile.model_dump_json())
            else:
                self._home.good_profile.unlink()
