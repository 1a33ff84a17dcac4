"""What each side computed, place by place, from copies of its code that have probes."""
