"""What the operating system runs for us: the service and the weekly digest."""
