rondo_module(player USES sim render audio platform)
