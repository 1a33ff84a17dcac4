"""The worker process: starting it, watching it, and taking the caller's pairs to it."""
