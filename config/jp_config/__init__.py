"""What the client and the daemon share: paths, the profile and generated files."""

__version__ = "0.1.0"
