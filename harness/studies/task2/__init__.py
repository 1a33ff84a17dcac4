"""The Task 2 report: its data, its published table and our version of it."""
