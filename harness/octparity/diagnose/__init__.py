"""Why and where a port differs, and what was never checked."""
