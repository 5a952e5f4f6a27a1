rondo_module(scripts USES world js physics)
rondo_embed(rondo_scripts rondo::scripts::embeddedModule js)
