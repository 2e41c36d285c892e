from rce_sim.cli import main

raise SystemExit(main())
