rondo_module(player USES sim render platform)
