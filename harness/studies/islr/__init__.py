"""Chapter 3 of An Introduction to Statistical Learning: its tables, and our version of them."""
