"""When a run may rewrite the committed reports."""

from octparity import Results


def is_whole(results: Results) -> bool:
    """Whether every case ran and passed."""
    return results.passed and not results.selective and not results.counts["skip"]
