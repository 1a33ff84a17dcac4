"""The rules for a verdict. Everything here is pure and returns data."""
