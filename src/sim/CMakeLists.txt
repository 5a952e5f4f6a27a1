rondo_module(sim USES scripts behaviors drift physics)
rondo_embed(rondo_sim rondo::sim::schemaFile ${PROJECT_SOURCE_DIR}/schema)
