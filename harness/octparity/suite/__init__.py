"""What a user declares: pairs, their cases and their originals."""
