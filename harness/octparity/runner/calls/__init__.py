"""`calls_in`: cases from the calls that the user's own drivers make."""
