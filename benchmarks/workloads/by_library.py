import octparity

raise SystemExit(octparity.run("parity_work.py", out="out").exit_status)
