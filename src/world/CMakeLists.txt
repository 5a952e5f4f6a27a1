rondo_module(world USES core)
