"""Values as Octave holds them, and their Python counterparts."""
