"""The application service. service.call is its one door."""
