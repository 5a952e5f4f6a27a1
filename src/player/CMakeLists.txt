rondo_module(player USES sim render ui audio platform)
