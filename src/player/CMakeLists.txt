rondo_module(player USES sim net render ui audio platform)
