"""The command line, pytest and the library: thin fronts on one runner."""
