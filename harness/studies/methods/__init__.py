"""Generated data for the regression methods, so that they are checked offline too."""
