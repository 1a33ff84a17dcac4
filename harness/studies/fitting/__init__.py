"""From a person's own file and formula to a summary of the fit."""
