"""POSIX shell shims, copied into the home folder by `jp install`."""
