rondo_module(behaviors USES world js physics)
