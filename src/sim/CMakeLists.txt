rondo_module(sim USES scripts behaviors drift physics assets)
rondo_embed(rondo_sim rondo::sim::schemaFile ${PROJECT_SOURCE_DIR}/schema)
set_source_files_properties(replay/recorded_game.cpp PROPERTIES COMPILE_DEFINITIONS RONDO_VERSION="${PROJECT_VERSION}")
