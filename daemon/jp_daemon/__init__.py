"""The trainer's daemon. Only this package opens the database."""

import jp_config.moved  # noqa: F401
