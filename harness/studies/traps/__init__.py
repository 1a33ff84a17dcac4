"""The porting traps of docs/traps.md, as pairs."""
