rondo_module(scripts USES world js)
rondo_embed(rondo_scripts rondo::scripts::embeddedModule js)
