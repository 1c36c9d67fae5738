from jp_client.main import main

raise SystemExit(main())
