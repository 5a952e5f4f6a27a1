rondo_module(scripts USES world js physics assets)
rondo_embed(rondo_scripts rondo::scripts::embeddedModule js)
