rondo_module(sim USES scripts drift physics)
rondo_embed(rondo_sim rondo::sim::schemaFile ${PROJECT_SOURCE_DIR}/schema)
