from octparity.fronts.cli import main

raise SystemExit(main())
