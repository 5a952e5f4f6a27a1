rondo_module(assets USES core)
