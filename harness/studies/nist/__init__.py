"""NIST's Statistical Reference Datasets for linear least squares, and the digits reached."""
